package howdah.error;

import com.fasterxml.jackson.annotation.JsonInclude;
import howdah.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a dataset or a job failed. */
public record Failure(
    ErrorCode code,
    String detail,
    boolean retryable,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Violation> violations,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable List<Remedy> remedies) {
  public Failure {
    detail = Text.storable(detail);
  }

  public static Failure of(ErrorCode code, String detail) {
    return new Failure(code, detail, code.retryable, null, null);
  }
}
