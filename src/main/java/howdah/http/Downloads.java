package howdah.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.channel.ChannelFuture;
import io.vertx.core.net.impl.ConnectionBase;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.Closeable;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;
import org.jboss.logging.Logger;

/** Streams a body of any length, so that one that fails midway never looks complete. */
public final class Downloads {
  private static final Logger LOG = Logger.getLogger(Downloads.class);

  private Downloads() {}

  /**
   * An exception from {@code body} breaks the connection, so open {@code source} beforehand. It is
   * closed whether or not the body is ever written.
   */
  public static Response attachment(
      RoutingContext request,
      String mediaType,
      String fileName,
      Closeable source,
      StreamingOutput body) {
    AtomicBoolean claimed = new AtomicBoolean();
    request.addEndHandler(ended -> IOUtils.closeQuietly(claimed.getAndSet(true) ? null : source));
    StreamingOutput closing =
        out -> {
          claimed.set(true);
          try (source) {
            body.write(out);
          }
        };
    String encodedName = URLEncoder.encode(fileName, UTF_8).replace("+", "%20").replace("*", "%2A");
    // The connection must break before gzip writes its trailer, or the body would look whole.
    StreamingOutput guarded = breakingOnFailure(closing, request);
    return (mediaType.matches("text/.*|.*json")
            ? Negotiation.ok(request, mediaType, guarded)
            : Response.ok(guarded, mediaType))
        .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename*=UTF-8''" + encodedName)
        .build();
  }

  private static StreamingOutput breakingOnFailure(StreamingOutput body, RoutingContext request) {
    return out -> {
      try {
        body.write(out);
      } catch (IOException | RuntimeException | Error e) {
        if (!request.response().closed()) {
          LOG.warnf("Broke off %s: %s", request.request().path(), e);
        }
        breakOff(request).awaitUninterruptibly();
      }
    };
  }

  /** Vert.x's own ways to close let the writes that follow through, the final chunk included. */
  static ChannelFuture breakOff(RoutingContext request) {
    return ((ConnectionBase) request.request().connection()).channelHandlerContext().close();
  }
}
