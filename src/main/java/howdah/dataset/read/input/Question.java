package howdah.dataset.read.input;

import static java.util.stream.Collectors.joining;

import howdah.error.HowdahException;
import howdah.error.Remedy;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a file leaves open, with the answers that would settle it, likeliest first. The message and
 * the remedies are made from the same answers, so they cannot disagree.
 */
public record Question(String problem, List<Answer> answers) {
  /** The purpose is a clause such as "to leave such rows out". */
  public record Answer(String purpose, Remedy remedy) {}

  @SuppressWarnings("AnnotateFormatMethod") // That annotation would be a dependency for one method.
  public static Question of(String problem, Object... arguments) {
    return new Question(problem.formatted(arguments), List.of());
  }

  public Question answer(String purpose, Remedy remedy) {
    return new Question(
        problem, Stream.concat(answers.stream(), Stream.of(new Answer(purpose, remedy))).toList());
  }

  public Question answerIf(boolean applies, String purpose, Remedy remedy) {
    return applies ? answer(purpose, remedy) : this;
  }

  /** The same answers to a problem that starts with these words. */
  public Question after(String introduction) {
    return new Question(introduction + problem, answers);
  }

  /** The same about the first of so many bad rows, which outnumber the good ones. */
  public Question afterMostRows(long bad, long good) {
    return after(
        "With onBadRow=skip, %d of %d rows would be left out. The first is at "
            .formatted(bad, bad + good));
  }

  public String text() {
    String advice =
        answers.stream()
            .map(answer -> answer.purpose() + ", set " + answer.remedy().inWords())
            .collect(joining("; "));
    return answers.isEmpty() ? problem : problem + " " + StringUtils.capitalize(advice) + ".";
  }

  public List<Remedy> remedies() {
    return answers.stream().map(Answer::remedy).toList();
  }

  /** Asks it by refusing the upload. */
  public HowdahException refusal() {
    return HowdahException.unreadable(text()).with(remedies());
  }
}
