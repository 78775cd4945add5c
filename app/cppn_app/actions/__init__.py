"""What the menus, the buttons and the keys do."""
