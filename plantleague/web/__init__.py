"""The pages. They call the API's own handlers, so that both check the same rights and run the same services."""
