"""Reading a school's list of pupils, to suggest their nicknames. Nothing here is stored."""
