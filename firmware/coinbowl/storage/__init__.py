"""What is kept on disk: the data folder, journals, migrations, backups, exports, settings and keys."""
