package howdah.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.work.Draining;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.quarkus.vertx.http.runtime.filters.Filters;
import io.vertx.core.MultiMap;
import io.vertx.core.json.Json;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.core.HttpHeaders;
import java.nio.charset.StandardCharsets;

/** What is done to a request before it is routed. */
@ApplicationScoped
public class RequestPreparation {
  private static final String CONTENT_TYPE = "howdah.contentType";
  private static final String ACCEPT = "howdah.accept";
  private static final int MAX_PARAMETERS = 65_536;

  /** The request's {@code Content-Type}, or an empty string. */
  public static String contentType(RoutingContext request) {
    return request.get(CONTENT_TYPE, "");
  }

  /** The request's {@code Accept} headers, with commas between. */
  static String accept(RoutingContext request) {
    return request.get(ACCEPT, "");
  }

  void install(@Observes Filters filters, Draining draining) {
    filters.register(request -> prepare(request, draining), 1000);
  }

  void route(@Observes Router router) {
    router.get("/").handler(request -> request.redirect("q/swagger-ui/"));
    router.errorHandler(400, RequestPreparation::refuseAddress);
  }

  private static void prepare(RoutingContext request, Draining draining) {
    request.response().putHeader("X-Content-Type-Options", "nosniff");
    boolean forApi;
    try {
      // The path as it is routed: a base address that ends in a slash gives //v1/.
      forApi = request.normalizedPath().startsWith("/v1");
      if (forApi) {
        decodeQuery(request);
      }
    } catch (RuntimeException badEscape) {
      refuseAddress(request);
      return;
    }
    if (forApi) {
      if (draining.hasBegun()) {
        request.response().putHeader(HttpHeaders.RETRY_AFTER, "1");
        refuse(
            request,
            Failure.of(
                ErrorCode.BACKEND_UNAVAILABLE,
                "This replica is stopping, and has not acted on the call. Try again."));
        return;
      }
      // Neither header chooses a route here, so neither may cause a refusal: curl's defaults work.
      MultiMap headers = request.request().headers();
      request.put(CONTENT_TYPE, requireNonNullElse(headers.get(HttpHeaders.CONTENT_TYPE), ""));
      request.put(ACCEPT, String.join(",", headers.getAll(HttpHeaders.ACCEPT)));
      headers.remove(HttpHeaders.CONTENT_TYPE).remove(HttpHeaders.ACCEPT);
      LargeBodies.holdBack(request);
    }
    request.next();
  }

  /** Vert.x splits a query at semicolons too, which would lose delimiter=; without a word. */
  private static void decodeQuery(RoutingContext request) {
    MultiMap query = request.queryParams().clear();
    // curl sends letters such as é unescaped, and they arrive as one character a byte.
    String address =
        new String(request.request().uri().getBytes(StandardCharsets.ISO_8859_1), UTF_8);
    new QueryStringDecoder(address, UTF_8, true, MAX_PARAMETERS, true)
        .parameters()
        .forEach(query::add);
  }

  private static void refuseAddress(RoutingContext request) {
    refuse(
        request,
        Failure.of(
            ErrorCode.MALFORMED_REQUEST,
            "The address is not valid. Write a percent sign in it as %25."));
  }

  private static void refuse(RoutingContext request, Failure failure) {
    Problem problem = Problem.of(failure);
    request
        .response()
        .setStatusCode(problem.status())
        .putHeader(HttpHeaders.CONTENT_TYPE, Problem.MEDIA_TYPE)
        .end(Json.encode(problem));
  }
}
