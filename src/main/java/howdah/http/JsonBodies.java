package howdah.http;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import howdah.admission.Demand;
import howdah.admission.Reservation;
import howdah.admission.WorkKind;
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
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** Reads a JSON body strictly, and never more of it than the limit. */
@Singleton
public class JsonBodies {
  private static final Pattern JSON_START = Pattern.compile("\\uFEFF?\\s*+\\{");
  private static final int MAX_DEPTH = 50;
  private static final int MAX_TOKENS = 100_000;

  /** A body is held as bytes, as a tree of text, and as the plan that is made of that. */
  private static final int MEMORY_PER_BYTE = 10;

  private final int limit;
  private final Admission admission;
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

  /** A number in a definition may be a program's argument, to which 1.10 is not 1.1. */
  private final ObjectReader asWritten =
      json.reader().without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);

  JsonBodies(Settings settings, Admission admission) {
    this.admission = admission;
    limit = Math.toIntExact(settings.limits().body().asLongValue());
  }

  /**
   * Gives the body to the work, within the memory budget. A small body is read in a turn of its
   * own, so that a slow sender does not hold up submissions that have arrived.
   */
  public <T> Uni<T> handle(
      RoutingContext request, InputStream body, BiFunction<JsonNode, Reservation, T> work) {
    return handleBytes(
        request, body, (bytes, memory) -> work.apply(parse(json.reader(), bytes), memory));
  }

  /**
   * Like {@link #handle}, but reads the body as YAML unless it starts with a brace and its {@code
   * Content-Type} does not say YAML.
   */
  public <T> Uni<T> handleJsonOrYaml(
      RoutingContext request, InputStream body, BiFunction<JsonNode, Reservation, T> work) {
    return handleBytes(
        request,
        body,
        (bytes, memory) -> {
          boolean isJson =
              !RequestPreparation.contentType(request).contains("yaml")
                  && JSON_START.matcher(new String(bytes, UTF_8)).lookingAt();
          return work.apply(
              isJson ? parse(asWritten, bytes) : YamlBodies.parse(bytes, MAX_DEPTH, MAX_TOKENS),
              memory);
        });
  }

  private <T> Uni<T> handleBytes(
      RoutingContext request, InputStream body, BiFunction<byte[], Reservation, T> work) {
    String length = request.request().getHeader(HttpHeaders.CONTENT_LENGTH);
    if (length != null && Long.parseLong(length) > limit) {
      throw tooLarge();
    }
    if (LargeBodies.comesWith(request)) {
      // The body can be read only once, and may not be kept outside the budget to wait for more.
      return admission.serveOnce(
          request,
          new Demand(
              WorkKind.LARGE_SUBMISSION,
              MEMORY_PER_BYTE * (length == null ? limit : Long.parseLong(length))),
          memory -> {
            LargeBodies.letIn(request);
            return work.apply(read(body), memory);
          });
    }
    return admission
        .serve(
            request,
            Demand.of(WorkKind.SMALL_BODY),
            memory -> {
              try (memory) {
                return read(body);
              }
            })
        .chain(
            bytes ->
                admission.serve(
                    request, Demand.of(WorkKind.SUBMISSION), memory -> work.apply(bytes, memory)));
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

  private JsonNode parse(ObjectReader reader, byte[] bytes) {
    try {
      JsonNode value = reader.readTree(bytes);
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
      String reason =
          e.getOriginalMessage().startsWith("Illegal unquoted character")
              ? "a string has a line break or a tab in it, or lacks its closing quote. Put the text on one line, or write \\n for each break"
              : e.getOriginalMessage().split("[:(\\n]", 2)[0].strip();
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
