"""The models that learn a difficulty from features."""
