"""The Menu Manager. Menus are drawn afresh each time, so there is no cache to flush."""
