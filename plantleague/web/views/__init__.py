"""The pages, one module for each part of the site. Importing one registers its pages."""
