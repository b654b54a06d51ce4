package howdah.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.settings.Settings;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;
import java.util.function.Predicate;

/** Reads a JSON body strictly, and never more of it than the limit. */
@Singleton
public class JsonBodies {
  private static final int MAX_DEPTH = 50;
  private static final int MAX_TOKENS = 100_000;

  private final int limit;
  private final Gates gates;
  private final ObjectMapper json =
      new ObjectMapper(
              JsonFactory.builder()
                  .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxNestingDepth(MAX_DEPTH)
                          .maxTokenCount(MAX_TOKENS)
                          .build())
                  .build())
          .enable(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  JsonBodies(Settings settings, Gates gates) {
    this.gates = gates;
    limit = Math.toIntExact(settings.limits().body().asLongValue());
  }

  /**
   * Gives the body to the work, in turn, and keeps the place if the outcome is the answer. A small
   * body is read before its turn, so that its sender cannot hold others up.
   */
  public <T> Uni<T> handle(
      RoutingContext request, InputStream body, Function<JsonNode, T> work, Predicate<T> isAnswer) {
    String length = request.request().getHeader(HttpHeaders.CONTENT_LENGTH);
    if (length != null && Long.parseLong(length) > limit) {
      throw tooLarge();
    }
    if (LargeBodies.comesWith(request)) {
      return gates.largeSubmissions.serve(
          request,
          () -> {
            LargeBodies.letIn(request);
            return work.apply(parse(read(body)));
          },
          isAnswer);
    }
    byte[] bytes = read(body);
    return gates.submissions.serve(request, () -> work.apply(parse(bytes)), isAnswer);
  }

  private HowdahException tooLarge() {
    return new HowdahException(
        ErrorCode.LIMIT_EXCEEDED, "The body is over the limit of " + Messages.size(limit) + ".");
  }

  private static HowdahException incomplete() {
    return new HowdahException(
        ErrorCode.MALFORMED_REQUEST, "The body ended early, or is not valid JSON.");
  }

  private byte[] read(InputStream body) {
    try {
      byte[] bytes = body.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw tooLarge();
      }
      return bytes;
    } catch (IOException e) {
      throw incomplete();
    }
  }

  private JsonNode parse(byte[] bytes) {
    try {
      JsonNode value = json.readTree(bytes);
      if (!value.isObject()) {
        throw new HowdahException(ErrorCode.MALFORMED_REQUEST, "The body must be a JSON object.");
      }
      return value;
    } catch (StreamConstraintsException e) {
      throw new HowdahException(
          ErrorCode.LIMIT_EXCEEDED,
          "The JSON is over a limit: "
              + MAX_DEPTH
              + " levels of nesting, "
              + MAX_TOKENS
              + " tokens, or 1000 digits in a number.");
    } catch (JsonProcessingException e) {
      JsonLocation at = requireNonNullElse(e.getLocation(), JsonLocation.NA);
      String reason = e.getOriginalMessage().split("[:(\\n]", 2)[0].strip();
      throw new HowdahException(
          ErrorCode.MALFORMED_REQUEST,
          "The body is not valid JSON at line "
              + at.getLineNr()
              + ", column "
              + at.getColumnNr()
              + ": "
              + reason
              + ".");
    } catch (IOException | NumberFormatException e) {
      throw incomplete();
    }
  }
}
