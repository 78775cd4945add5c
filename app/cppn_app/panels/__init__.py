"""What stands beside and under the pages."""
