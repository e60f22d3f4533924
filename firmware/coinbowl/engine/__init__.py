"""One open campaign: command -> rules -> journal -> happenings."""
