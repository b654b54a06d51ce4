package howdah.dataset.read.input;

import howdah.error.Remedy;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import org.apache.commons.io.IOUtils;

/** Asks about bytes that are not text in the encoding in force. No encoding is ever guessed. */
final class Encodings {
  private record Choice(String name, String purpose) {}

  private static final List<Choice> COMMON =
      List.of(
          new Choice("UTF-8", "for UTF-8"),
          new Choice("windows-1252", "for Excel's CSV in western Europe and the Americas"),
          new Choice("windows-31j", "for Japanese Excel"),
          new Choice("windows-1251", "for Cyrillic"),
          new Choice("windows-1250", "for central Europe"),
          new Choice("GB18030", "for simplified Chinese"),
          new Choice("ISO-8859-1", "for Latin-1"));

  /** An answer is offered only if it decodes this far past the place where the encoding failed. */
  private static final int CHARACTERS_TRIED = 1 << 20;

  private Encodings() {}

  /** A strict decoder does not say where it stopped, so a forgiving one goes there again. */
  static Question undecodable(SourceFile file) throws IOException {
    char standIn = '\uFFFF';
    FileBytes bytes = FileBytes.open(file);
    CharsetDecoder forgiving =
        bytes
            .charset()
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(standIn));
    long characters = 0;
    long line;
    try (LineNumberReader again =
        new LineNumberReader(new InputStreamReader(bytes.stream(), forgiving))) {
      for (int next = again.read(); next >= 0 && next != standIn; next = again.read()) {
        characters++;
      }
      line = again.getLineNumber() + 1L;
    }
    if (bytes.marked()) {
      return file.question(
          line,
          "the bytes are not %s text, though the file starts with that encoding's byte-order mark. Save it again in one encoding.",
          bytes.charset());
    }
    Question question =
        file.question(
            line,
            "the bytes are not %s text. Set encoding to the one that the file was saved in.",
            bytes.charset());
    for (Choice choice : COMMON) {
      Charset other = Charset.forName(choice.name());
      question =
          question.answerIf(
              !other.equals(bytes.charset()) && decodes(file, other, characters + CHARACTERS_TRIED),
              choice.purpose(),
              Remedy.of("encoding", choice.name()));
    }
    return question;
  }

  private static boolean decodes(SourceFile file, Charset charset, long characters)
      throws IOException {
    try (Reader text = new InputStreamReader(FileBytes.open(file).stream(), charset.newDecoder())) {
      IOUtils.skip(text, characters);
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  /** In UTF-16, every delimiter and line break has a NUL, so its first bytes have several. */
  static Question hasNul(SourceFile file, long line, FileBytes bytes) {
    Question question =
        file.question(
            line,
            "there is a NUL character in the text. Unless the file is in an encoding such as UTF-16, it is binary or damaged.");
    for (String order : List.of("LE", "BE")) {
      question =
          question.answerIf(
              bytes.startsWithNuls()
                  && !bytes.marked()
                  && !bytes.charset().name().equals("UTF-16" + order),
              order.equals("LE") ? "if the file is UTF-16 from Windows" : "if it is big-endian",
              Remedy.of("encoding", "UTF-16" + order));
    }
    return question;
  }
}
