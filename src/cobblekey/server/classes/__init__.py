"""A teacher's class: its pupils, its tables and tasks, and what it shows of their reading."""
