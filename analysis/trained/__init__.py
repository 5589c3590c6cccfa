"""Analyses that train a model, in a study: their job, their results and what people edit."""
