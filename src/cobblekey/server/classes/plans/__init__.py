"""A class's lesson plans: what is stored of them, how they are shown, and taking their steps."""
