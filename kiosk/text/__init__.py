"""Every sentence about the game and its faults. The packages below give codes and numbers."""
