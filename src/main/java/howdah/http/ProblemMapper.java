package howdah.http;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Failures;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;

/** Turns every exception into a problem document. */
class ProblemMapper {
  private static final int RETRY_AFTER_SECONDS = 5;

  @ServerExceptionMapper
  Response map(Throwable thrown, RoutingContext request) {
    if (thrown instanceof IOException
        && (request.response().closed() || request.response().headWritten())) {
      // The answer failed while it was being sent. Nothing can follow it, so the client must see a
      // broken connection.
      var unused = Downloads.breakOff(request);
      return Response.serverError().build();
    }
    Problem problem =
        thrown instanceof WebApplicationException routing
            ? ofRouting(routing)
            : Problem.of(Failures.explain(thrown));
    Response.ResponseBuilder response =
        Response.status(problem.status()).type(Problem.MEDIA_TYPE).entity(problem);
    if (problem.code() == ErrorCode.UNAUTHENTICATED) {
      response.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    } else if (problem.code() == ErrorCode.TOO_MANY_JOBS
        || problem.code() == ErrorCode.BACKEND_UNAVAILABLE) {
      response.header(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
    }
    return response.build();
  }

  private static Problem ofRouting(WebApplicationException thrown) {
    int status = thrown.getResponse().getStatus();
    Failure failure =
        switch (status) {
          case 404 ->
              Failure.of(ErrorCode.NOT_FOUND, "There is no such route. /q/swagger-ui lists them.");
          case 405 ->
              Failure.of(
                  ErrorCode.METHOD_NOT_ALLOWED,
                  "This route does not take that method. /q/swagger-ui lists those that it takes.");
          default ->
              status >= 500
                  ? Failures.explain(thrown)
                  : Failure.of(
                      ErrorCode.MALFORMED_REQUEST, "The request's headers cannot be understood.");
        };
    return Problem.of(failure, status);
  }
}
