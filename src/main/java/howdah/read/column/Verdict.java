package howdah.read.column;

import static java.util.Objects.requireNonNull;

import howdah.engine.value.Type;
import howdah.error.Messages;
import howdah.error.Remedy;
import howdah.read.input.Question;
import howdah.storage.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one column is read.
 *
 * @param type {@code DECIMAL} for all numbers that were not given as integers
 * @param unit the unit that its numbers lose, or empty
 * @param conventions for each file, how values with two readings are read; empty if it is text
 * @param question what is left open. It makes the column unclear or, if its type was given, refuses
 *     the upload.
 * @param identifier whether an unclear column plainly holds identifiers
 * @param alternatives other readings of a clear column, for a job that needs another type
 */
record Verdict(
    Type type,
    String unit,
    List<Convention> conventions,
    @Nullable Question question,
    boolean identifier,
    List<Remedy> alternatives) {
  static Verdict of(Type type) {
    return new Verdict(type, "", List.of(), null, false, List.of());
  }

  static Verdict unclear(Question question, boolean identifier) {
    return new Verdict(Type.STRING, "", List.of(), question, identifier, List.of());
  }

  Verdict withFirstRemedy(Remedy remedy) {
    Question asked = requireNonNull(question);
    Remedy first = asked.remedies().get(0);
    return unclear(asked.withRemedies(each -> each.equals(first) ? remedy : each), identifier);
  }

  /** The column as users see it. {@code shown} may be INTEGER where {@link #type} is DECIMAL. */
  Column column(String name, Type shown) {
    return new Column(
        name,
        shown,
        unit.isEmpty() ? null : unit,
        question == null ? null : question.text(),
        identifier,
        question == null ? alternatives : question.remedies(),
        null);
  }

  /** The verdict's question, worded for a column whose type the user gave. */
  Question againstGivenType(String name) {
    return requireNonNull(question)
        .prefixedWith("Column " + Messages.quote(name) + " cannot have the type given: ");
  }

  Verdict withAlternatives(List<Remedy> others) {
    return new Verdict(type, unit, conventions, question, identifier, others);
  }
}
