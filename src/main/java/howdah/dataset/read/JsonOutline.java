package howdah.dataset.read;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import howdah.dataset.read.input.Question;
import howdah.dataset.read.input.ReadLimits;
import howdah.dataset.read.input.SourceFile;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.mapreduce.json.JsonConverter;
import howdah.mapreduce.text.FileText;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a JSON file is laid out, as far as it takes to find its rows.
 *
 * @param byLine whether it has an object on each line
 * @param arrays if it is one object: the paths of the arrays in it that could be the rows, longest
 *     first. Otherwise null.
 */
record JsonOutline(boolean byLine, @Nullable List<String> arrays) {
  private static final int CHARACTERS_PEEKED = 16 << 10;
  private static final int MOST_ARRAYS = 100;

  /** The keys under which an empty array is a page with no rows. */
  private static final Set<String> USUAL_KEYS =
      Set.of("items", "data", "results", "features", "records", "rows", "value");

  static JsonOutline of(SourceFile file, ReadLimits limits) throws IOException {
    try (FileText text = file.open(limits, 0)) {
      String beginning = text.peek(CHARACTERS_PEEKED).strip();
      if (!beginning.startsWith("{")) {
        return new JsonOutline(!beginning.startsWith("["), null);
      }
      try (JsonParser parser = JsonConverter.JSON.createParser(text.reader())) {
        return ofObject(parser, text);
      } catch (JsonProcessingException broken) {
        // Converting it says where. If only its first line is broken, that line can be skipped.
        return new JsonOutline(
            beginning.lines().skip(1).findFirst().orElse("{").strip().startsWith("{"), null);
      }
    }
  }

  private static JsonOutline ofObject(JsonParser parser, FileText text) throws IOException {
    Map<String, Integer> lengths = new LinkedHashMap<>();
    parser.nextToken();
    long firstLine = parser.currentTokenLocation().getLineNr();
    for (int arraysOpen = 0, objects = 0; !parser.getParsingContext().inRoot(); ) {
      text.beginRow(parser.currentTokenLocation().getLineNr());
      JsonStreamContext around = parser.getParsingContext();
      JsonToken token = parser.nextToken();
      objects += token == JsonToken.START_OBJECT && arraysOpen == 1 && around.inArray() ? 1 : 0;
      arraysOpen += token == JsonToken.START_ARRAY ? 1 : 0;
      if (token == JsonToken.END_ARRAY && --arraysOpen == 0) {
        boolean emptyPage =
            around.getEntryCount() == 0 && USUAL_KEYS.contains(parser.currentName());
        if ((objects > 0 || emptyPage) && lengths.size() < MOST_ARRAYS) {
          lengths.put(pathTo(parser.getParsingContext()), objects);
        }
        objects = 0;
      }
    }
    long lastLine = parser.currentTokenLocation().getLineNr();
    if (parser.nextToken() != null) {
      return new JsonOutline(
          firstLine == lastLine && parser.currentTokenLocation().getLineNr() > lastLine, null);
    }
    if (lengths.values().stream().anyMatch(length -> length > 0)) {
      lengths.values().removeIf(length -> length == 0);
    }
    return new JsonOutline(
        firstLine == lastLine,
        lengths.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .map(Map.Entry::getKey)
            .toList());
  }

  private static String pathTo(JsonStreamContext field) {
    if (field.inRoot()) {
      return "$";
    }
    String key = field.getCurrentName();
    return pathTo(field.getParent())
        + (key.matches("\\w+")
            ? "." + key
            : key.contains("\"") ? "['" + key + "']" : ".\"" + key + "\"");
  }

  /**
   * The path of the rows in files that are each one object around them, or null if their objects
   * are the rows. It asks if they could be either, or be in several places.
   */
  static @Nullable String rowsIn(List<JsonOutline> outlines, List<SourceFile> files) {
    if (outlines.stream().anyMatch(outline -> outline.arrays == null)) {
      return null;
    }
    List<String> paths =
        outlines.stream()
            .flatMap(outline -> requireNonNull(outline.arrays).stream())
            .distinct()
            .limit(MOST_ARRAYS)
            .toList();
    if (paths.isEmpty()
        || (paths.size() == 1
            && outlines.stream().allMatch(outline -> paths.equals(outline.arrays)))) {
      return paths.isEmpty() ? null : paths.get(0);
    }
    Question question =
        files
            .get(0)
            .question(
                "is one object, whose rows could be in %s.",
                paths.size() == 1
                    ? "an array that only some of the files have"
                    : "any of several arrays");
    for (String path : paths.subList(0, Math.min(paths.size(), 10))) {
      question =
          question.answerIf(
              outlines.stream().allMatch(outline -> requireNonNull(outline.arrays).contains(path)),
              "to read " + Messages.shorten(path),
              Remedy.of("rows", path));
    }
    throw question.answer("if each object is a row", Remedy.of("rows", "$")).refusal();
  }
}
