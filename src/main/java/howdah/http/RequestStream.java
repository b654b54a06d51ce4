package howdah.http;

import static java.util.Objects.requireNonNullElse;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.IOException;
import java.io.InputStream;

/**
 * A request's body, within a limit. Its failures are the client's and are unchecked, so they cannot
 * be mistaken for those of the file system that it is being copied to.
 */
public final class RequestStream extends InputStream {
  private final InputStream body;
  private final String kind;
  private final long limit;
  private final long declared;
  private long count;

  public RequestStream(RoutingContext request, InputStream body, String kind, long limit) {
    this.body = body;
    this.kind = kind;
    this.limit = limit;
    declared =
        Long.parseLong(
            requireNonNullElse(request.request().getHeader(HttpHeaders.CONTENT_LENGTH), "0"));
    checkSize(declared);
    LargeBodies.letIn(request);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int read;
    try {
      read = body.read(into, offset, length);
    } catch (IOException e) {
      throw brokenOff();
    }
    if (read < 0 && count < declared) {
      throw brokenOff();
    }
    count += Math.max(read, 0);
    checkSize(count);
    return read;
  }

  private HowdahException brokenOff() {
    return new HowdahException(
        ErrorCode.MALFORMED_REQUEST,
        "The upload broke off after " + count + " bytes, and nothing was kept.");
  }

  private void checkSize(long bytes) {
    if (bytes > limit) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "The body is over the limit of "
              + Messages.size(limit)
              + " for "
              + kind
              + "."
              + (kind.contains("multipart")
                  ? " Send a large file as the body itself: curl -X POST -T FILE."
                  : ""));
    }
  }
}
