"""Objects of Care: twenty comforts, and the stress, Memory and injuries that they work on."""
