"""The known mistakes, and a model that predicts the outputs of each."""
