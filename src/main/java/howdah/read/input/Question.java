package howdah.read.input;

import static java.util.stream.Collectors.joining;

import howdah.error.HowdahException;
import howdah.error.Remedy;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a file leaves open, with the answers that would settle it. Answers that lose nothing come
 * first, and otherwise the likeliest. The message and the remedies are made from the same answers,
 * so they cannot disagree.
 */
public record Question(String problem, List<Answer> answers) {
  /**
   * @param purpose a clause such as "to leave such rows out"
   * @param loss what it costs, as a clause such as "drops rows", or null if it loses nothing
   */
  public record Answer(String purpose, Remedy remedy, @Nullable String loss) {
    private String text() {
      return purpose + ", set " + remedy.inWords() + (loss == null ? "" : ", which " + loss);
    }
  }

  public Question {
    answers =
        answers.stream().sorted(Comparator.comparing(answer -> answer.loss() != null)).toList();
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation would be a dependency for one method.
  public static Question of(String problem, Object... arguments) {
    return new Question(problem.formatted(arguments), List.of());
  }

  public Question answer(String purpose, Remedy remedy) {
    return answer(purpose, remedy, null);
  }

  public Question answer(String purpose, Remedy remedy, @Nullable String loss) {
    return new Question(
        problem,
        Stream.concat(answers.stream(), Stream.of(new Answer(purpose, remedy, loss))).toList());
  }

  /** Adds {@code onBadRow=skip}, together with the options that make the rows bad ones. */
  public Question orSkipIf(boolean applies, Remedy options) {
    return applies
        ? answer(
            "to leave such rows out",
            options.and("onBadRow", "skip"),
            "loses their other cells too")
        : this;
  }

  /** The same question, with each answer's options changed. */
  public Question withRemedies(UnaryOperator<Remedy> change) {
    return new Question(
        problem,
        answers.stream()
            .map(each -> new Answer(each.purpose(), change.apply(each.remedy()), each.loss()))
            .toList());
  }

  public Question answerIf(boolean applies, String purpose, Remedy remedy) {
    return applies ? answer(purpose, remedy) : this;
  }

  /** The same question, with {@code introduction} put before its problem. */
  public Question prefixedWith(String introduction) {
    return new Question(introduction + problem, answers);
  }

  /** Rewords a question about the first bad row, to say that most rows would be skipped. */
  public Question afterMostRows(long bad, long good) {
    return prefixedWith(
        "With onBadRow=skip, %d of %d rows would be left out. The first is at "
            .formatted(bad, bad + good));
  }

  public String text() {
    String advice = answers.stream().map(Answer::text).collect(joining("; "));
    return answers.isEmpty() ? problem : problem + " " + StringUtils.capitalize(advice) + ".";
  }

  public List<Remedy> remedies() {
    return answers.stream().map(Answer::remedy).toList();
  }

  /** The exception that refuses the upload with this question and its remedies. */
  public HowdahException refusal() {
    return HowdahException.unreadable(text()).with(remedies());
  }
}
