// The browsable API. Someone who is signed in can try it without a token.
const holder = document.getElementById("api");

SwaggerUIBundle({
  domNode: holder,
  url: holder.dataset.schema,
  deepLinking: true,
  docExpansion: "list",
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  requestInterceptor(request) {
    request.headers["X-CSRFToken"] = holder.dataset.csrf;
    return request;
  },
});
