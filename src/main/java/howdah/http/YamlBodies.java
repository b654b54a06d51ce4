package howdah.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.text.Text;
import java.io.IOException;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads YAML as JSON, and refuses YAML whose meaning would change on the way. */
final class YamlBodies {
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(
              YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS,
              YAMLParser.Feature.EMPTY_STRING_AS_NULL)
          .enable(
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private YamlBodies() {}

  static JsonNode parse(byte[] bytes, int mostDepth, int mostTokens) {
    try {
      check(bytes, mostDepth, mostTokens);
      JsonNode value = YAML.readTree(bytes);
      if (value == null || !value.isObject()) {
        throw new HowdahException(
            ErrorCode.MALFORMED_REQUEST, "The body must be an object, in JSON or YAML.");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw e.getCause() instanceof MarkedYAMLException marked
          ? refusal(marked.getProblemMark().getLine() + 1, marked.getProblem())
          : refusal(
              requireNonNullElse(e.getLocation(), JsonLocation.NA).getLineNr(),
              e.getOriginalMessage().split("[:(\n]", 2)[0]);
    } catch (IOException | NumberFormatException e) {
      throw new HowdahException(ErrorCode.MALFORMED_REQUEST, "The body is neither JSON nor YAML.");
    }
  }

  /** Jackson would give an alias as its name, and 010 as eight. */
  private static void check(byte[] bytes, int mostDepth, int mostTokens) throws IOException {
    try (YAMLParser tokens = YAML.getFactory().createParser(bytes)) {
      for (int count = 0; tokens.nextToken() != null; count++) {
        int line = tokens.currentTokenLocation().getLineNr();
        if (count > mostTokens || tokens.getParsingContext().getNestingDepth() > mostDepth) {
          throw new HowdahException(
              ErrorCode.LIMIT_EXCEEDED,
              "The YAML is over a limit: "
                  + mostDepth
                  + " levels of nesting, or "
                  + mostTokens
                  + " tokens.");
        } else if (tokens.isCurrentAlias()) {
          throw refusal(line, "aliases are not supported");
        } else if (tokens.currentToken() == JsonToken.VALUE_NUMBER_INT
            && !tokens.getText().matches("-?(0|[1-9]\\d*)")) {
          throw refusal(
              line,
              "write " + Messages.quote(tokens.getText()) + " as a plain number, or in quotes");
        }
      }
    }
  }

  private static HowdahException refusal(int line, String problem) {
    return new HowdahException(
        ErrorCode.MALFORMED_REQUEST,
        "The body is not valid YAML at line " + line + ": " + Text.storable(problem.strip()) + ".");
  }
}
