"""The players' menus. Nothing here changes a setting."""
