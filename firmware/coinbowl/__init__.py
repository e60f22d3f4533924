"""The running table: the rules, the journal, the panel and the command line."""
