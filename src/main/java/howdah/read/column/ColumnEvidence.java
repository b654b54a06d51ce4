package howdah.read.column;

import howdah.engine.value.Type;
import howdah.error.Remedy;
import howdah.format.cell.FirstValues;
import howdah.format.cell.Kind;
import howdah.format.cell.Profile;
import howdah.format.cell.Witness;
import howdah.read.input.Question;
import howdah.read.input.SourceFile;
import howdah.text.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that is known of one column of the table, and the words in which to ask about it. */
final class ColumnEvidence {
  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

  final String name;
  final @Nullable Type given;
  final Profile profile = new Profile();

  /** The clues to the decimal mark, one for each file. {@link #orders} has those for dates. */
  final List<Clues> marks = new ArrayList<>();

  final List<Clues> orders = new ArrayList<>();

  final BitSet filesAllInQuotes = new BitSet();

  /** The rows of the files that lack the column. */
  long absent;

  private final List<SourceFile> files;

  ColumnEvidence(String name, @Nullable Type given, List<SourceFile> files) {
    this.name = name;
    this.given = given;
    this.files = files;
  }

  /** Adds what the next file showed. */
  void add(Profile inFile) {
    filesAllInQuotes.set(marks.size(), inFile.isAllInQuotes());
    marks.add(Clues.ofMarks(inFile));
    orders.add(Clues.ofOrders(inFile));
    profile.merge(inFile);
  }

  void addAbsence(long rows) {
    marks.add(Clues.NO_MARKS);
    orders.add(Clues.NO_ORDERS);
    absent += rows;
  }

  /** Whether its cells come from workbooks, where text is known from numbers. */
  boolean isOfSheets() {
    return files.get(0).sheet() != null;
  }

  /** How many cells are neither empty nor a marker of null. */
  long values() {
    return profile.count(Kind.values()) - profile.count(Kind.MARKER);
  }

  /** The kinds that are not null, except {@code kinds}. */
  static Kind[] allBut(Kind... kinds) {
    return Stream.of(Kind.values())
        .filter(kind -> !kind.isNull() && !List.of(kinds).contains(kind))
        .toArray(Kind[]::new);
  }

  /** The first few distinct values of each of the kinds. */
  List<String> examples(Kind... kinds) {
    return Stream.of(kinds).flatMap(kind -> profile.of(kind).values.list().stream()).toList();
  }

  boolean hasMoreThanItsExamples(Kind... kinds) {
    return Stream.of(kinds).map(kind -> profile.of(kind).values).anyMatch(FirstValues::hasMore);
  }

  /** Whether the name's last word matches, as {@code CustomerID} matches {@code id}. */
  boolean isNamed(Pattern lastWord) {
    String[] words = Text.lower(CAMEL_HUMP.matcher(name).replaceAll(" ")).split("[^\\p{L}#]+", 0);
    return words.length > 0 && lastWord.matcher(words[words.length - 1]).matches();
  }

  /** Quotes a value with its file and line. {@code witness} must not in fact be null. */
  String cite(@Nullable Witness witness) {
    return SourceFile.cite(Objects.requireNonNull(witness), files);
  }

  Remedy as(Type type) {
    return Remedy.type(name, type);
  }

  /** The {@code nullValue} entries that make the examples of these kinds null in this column. */
  List<String> nullValues(Kind... kinds) {
    return examples(kinds).stream().map(value -> name + ":" + value).toList();
  }

  /** A verdict of text, with the question's other remedies kept for a job that needs them. */
  Verdict textDespite(Question question) {
    return Verdict.of(Type.STRING)
        .withAlternatives(
            question.remedies().stream()
                .filter(remedy -> !remedy.equals(as(Type.STRING)))
                .toList());
  }

  /** Adds the answer that always works: to treat the column as text. */
  Question orText(Question question) {
    return question.answer("to treat the column as text", as(Type.STRING));
  }

  /** The warning for making values of these kinds null, or null if they all mean "missing". */
  @Nullable String lossOfNulling(Kind... kinds) {
    return MissingWords.areAll(examples(kinds)) ? null : MissingWords.LOSS;
  }

  /** Adds the answers for {@code strangers}, the kinds of value that do not fit {@code type}. */
  Question withAnswersForMisfits(Question question, Type type, Kind... strangers) {
    List<String> nullValues = nullValues(strangers);
    long count = profile.count(strangers);
    Question answered =
        count < values() && !nullValues.isEmpty()
            ? question.answer(
                nullValues.size() > 1
                    ? "if such values mean \"missing\""
                    : "if it means \"missing\"",
                Remedy.of("nullValue", nullValues.size() == 1 ? nullValues.get(0) : nullValues),
                lossOfNulling(strangers))
            : question;
    return orText(
        answered.orSkipIf(hasMoreThanItsExamples(strangers) && 2 * count <= values(), as(type)));
  }
}
