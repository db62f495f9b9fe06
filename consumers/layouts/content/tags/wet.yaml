description: From a page
