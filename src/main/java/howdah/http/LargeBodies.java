package howdah.http;

import io.vertx.core.net.impl.ConnectionBase;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.HttpHeaders;

/**
 * Keeps a large body out of the heap while nobody reads it. The connection is paused until the
 * request is admitted, or Vert.x would read half a MiB ahead. After a refusal the rest of the body
 * is dropped, or Quarkus would buffer all of it.
 */
final class LargeBodies {
  private static final int SMALL_BYTES = 16 << 10;

  private LargeBodies() {}

  /** A body of unknown length counts as large. */
  static boolean comesWith(RoutingContext request) {
    String length = request.request().getHeader(HttpHeaders.CONTENT_LENGTH);
    return length == null
        ? request.request().headers().contains("Transfer-Encoding")
        : Long.parseLong(length) > SMALL_BYTES;
  }

  /** Pauses a large body. Call it on the event loop, as soon as the headers have been read. */
  static void holdBack(RoutingContext request) {
    if (comesWith(request)) {
      connection(request).doPause();
      request.addEndHandler(ended -> dropRest(request));
    }
  }

  /** Whoever reads a body calls this first. */
  static void letIn(RoutingContext request) {
    ConnectionBase connection = connection(request);
    connection.channel().eventLoop().execute(connection::doResume);
  }

  private static void dropRest(RoutingContext request) {
    // If the client has gone instead, a reader must meet that failure, never a shortened body.
    if (request.response().ended()) {
      request.request().handler(null);
    }
    letIn(request);
  }

  private static ConnectionBase connection(RoutingContext request) {
    return (ConnectionBase) request.request().connection();
  }
}
