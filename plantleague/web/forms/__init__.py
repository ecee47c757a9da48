"""Forms, which read what people type. What it may be is still for the API's types and the services to say."""
