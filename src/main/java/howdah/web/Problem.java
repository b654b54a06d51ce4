package howdah.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.netty.handler.codec.http.HttpResponseStatus;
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

  static Problem of(Failure failure) {
    return of(failure, failure.code().status);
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
