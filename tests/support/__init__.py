"""Process helpers, data set generators and the catalogue of known mistakes."""
