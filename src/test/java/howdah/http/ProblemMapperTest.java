package howdah.http;

import static org.assertj.core.api.Assertions.assertThat;

import howdah.error.ErrorCode;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.lang.reflect.Proxy;
import org.junit.jupiter.api.Test;

class ProblemMapperTest {
  /** An object of the type that gives the same answer to every call. */
  private static <T> T answering(Class<T> type, Object answer) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> answer));
  }

  @Test
  void anIoFailureBeforeAnyAnswerIsAnErrorAndNotASuccess() {
    RoutingContext unanswered =
        answering(RoutingContext.class, answering(HttpServerResponse.class, false));

    try (Response response =
        new ProblemMapper().map(new IOException("The disk is full"), unanswered)) {
      assertThat(response.getStatus()).isEqualTo(500);
      assertThat(((Problem) response.getEntity()).code()).isEqualTo(ErrorCode.INTERNAL_ERROR);
    }
  }
}
