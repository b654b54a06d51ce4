package howdah.engine.expression;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import howdah.engine.value.Value;
import java.io.IOException;
import org.apache.commons.io.function.IOSupplier;

/** Gives the elements of a JSON array one after another. Text that is no array fails the job. */
final class ListReader {
  private final String json;
  private final JsonParser parser;

  /** JSON's null has no elements. */
  ListReader(String json) {
    this.json = json;
    parser = checked(() -> JsonPath.JSON.createParser(json));
    JsonToken first = checked(parser::nextToken);
    if (first != JsonToken.START_ARRAY && first != JsonToken.VALUE_NULL) {
      throw refusal();
    }
  }

  /**
   * Reads the next element as text or, with {@code asJson}, as it was written. Returns false after
   * the last.
   */
  boolean next(boolean asJson, Value into) {
    return checked(
        () -> {
          if (parser.getParsingContext().inRoot() || parser.nextToken() == JsonToken.END_ARRAY) {
            boolean goesOn = !parser.isClosed() && parser.nextToken() != null;
            parser.close();
            if (goesOn) {
              throw refusal();
            }
            return false;
          }
          boolean isText = !asJson && !parser.currentToken().isStructStart();
          JsonPath.asText(
              !isText
                  ? JsonPath.jsonAt(parser, json)
                  : parser.hasToken(JsonToken.VALUE_NULL) ? null : parser.getText(),
              json,
              into);
          return true;
        });
  }

  long count() {
    long count = 0;
    for (Value skipped = new Value(); next(true, skipped); ) {
      count++;
    }
    return count;
  }

  private <T> T checked(IOSupplier<T> reading) {
    try {
      return reading.get();
    } catch (IOException notJson) {
      throw refusal();
    }
  }

  private InvalidValueException refusal() {
    return new InvalidValueException(
        json,
        "is not a list, which is a JSON array such as [1, 2]. To make one of other text, write string_to_array(s, ',').");
  }
}
