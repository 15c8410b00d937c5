// A PC has no /proc/device-tree, from which the kiosk and gpiozero learn that this is a Pi.
#include <linux/module.h>
#include <linux/proc_fs.h>

static int __init link_device_tree(void)
{
	return proc_symlink("device-tree", NULL, "/etc/device-tree") ? 0 : -ENOMEM;
}

module_init(link_device_tree);
MODULE_LICENSE("Dual MIT/GPL");
