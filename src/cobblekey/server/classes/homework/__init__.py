"""Homework: work with a due date, which outlives the lesson."""
