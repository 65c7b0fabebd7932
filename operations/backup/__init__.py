"""This package saves the whole site as one archive, which restores on either database."""

# The file in the data folder where a restore leaves the secret keys of the site that it came from.
FORMER_KEYS = "former_secret_keys"
