package howdah.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.error.ErrorCode;
import howdah.error.Failure;
import howdah.error.Remedy;
import howdah.error.Violation;
import io.netty.handler.codec.http.HttpResponseStatus;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(description = "An error, as in RFC 9457.")
public record Problem(
    int status,
    String title,
    String detail,
    ErrorCode code,
    boolean retryable,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Violation> violations,
    @Schema(description = "Ways to read the files that answer this problem, likeliest first.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable List<Remedy> remedies) {
  public static final String MEDIA_TYPE = "application/problem+json";

  /** The answer for a failure whose status does not follow from its code. */
  public static Response answer(Failure failure, int status) {
    return Response.status(status).type(MEDIA_TYPE).entity(of(failure, status)).build();
  }

  static Problem of(Failure failure) {
    return of(failure, statusOf(failure.code()));
  }

  private static int statusOf(ErrorCode code) {
    return switch (code) {
      case MALFORMED_REQUEST -> 400;
      case UNAUTHENTICATED -> 401;
      case FORBIDDEN, PATH_NOT_ALLOWED -> 403;
      case NOT_FOUND -> 404;
      case METHOD_NOT_ALLOWED -> 405;
      case JOB_NOT_FINISHED,
          JOB_HAS_NO_RESULT,
          DATASET_NOT_READY,
          IN_USE,
          NAME_TAKEN,
          PATH_EXISTS,
          INPUT_CHANGED ->
          409;
      case LIMIT_EXCEEDED -> 413;
      case INVALID_PARAMETER, UNREADABLE_FILE, UNWRITABLE_VALUE, IDEMPOTENCY_KEY_REUSED -> 422;
      case TOO_MANY_JOBS -> 429;
      case BACKEND_UNAVAILABLE -> 503;
      default -> 500;
    };
  }

  static Problem of(Failure failure, int status) {
    return new Problem(
        status,
        HttpResponseStatus.valueOf(status).reasonPhrase(),
        failure.detail(),
        failure.code(),
        failure.retryable(),
        failure.violations(),
        failure.remedies());
  }
}
