"""The CODR deck that both card games use: its cards, their code, and who solves what."""
