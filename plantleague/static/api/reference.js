// With a validator, Swagger UI would send the schema's address to another host.
SwaggerUIBundle({ url: "../schema/", dom_id: "#reference", validatorUrl: null, deepLinking: true });
