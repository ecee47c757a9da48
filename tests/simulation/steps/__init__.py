"""What people and workers do. A step makes its requests, tells the model, and has the two compared."""
