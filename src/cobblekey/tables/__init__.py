"""Tables: who sits where, what may change, and what each person is shown."""
