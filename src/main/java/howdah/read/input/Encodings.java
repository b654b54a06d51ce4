package howdah.read.input;

import howdah.error.Remedy;
import howdah.format.text.FileBytes;
import java.io.IOException;
import java.io.InputStream;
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
record Encodings(SourceFile file, ReadLimits limits) {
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

  /**
   * Asks about bytes that cannot be decoded. A strict decoder does not say where it stopped, so a
   * forgiving one reads again from {@code start}, the piece's offset, to find the line.
   */
  Question undecodable(long start, long linesBefore) throws IOException {
    char standIn = '\uFFFF';
    FileBytes bytes = describe();
    CharsetDecoder forgiving =
        bytes
            .charset
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(standIn));
    long characters = 0;
    long line;
    try (LineNumberReader again =
        new LineNumberReader(new InputStreamReader(from(start), forgiving))) {
      for (int next = again.read(); next >= 0 && next != standIn; next = again.read()) {
        characters++;
      }
      line = linesBefore + again.getLineNumber() + 1;
    }
    if (bytes.marked) {
      return file.question(
          line,
          "the bytes are not %s text, though the file starts with that encoding's byte-order mark. Save it again in one encoding.",
          bytes.charset);
    }
    Question question =
        file.question(
            line,
            "the bytes are not %s text. Set encoding to the one that the file was saved in.",
            bytes.charset);
    for (Choice choice : COMMON) {
      Charset other = Charset.forName(choice.name());
      question =
          question.answerIf(
              !other.equals(bytes.charset)
                  && decodes(start, other, characters + CHARACTERS_TRIED)
                  && (start == 0 || decodes(0, other, CHARACTERS_TRIED)),
              choice.purpose(),
              Remedy.of("encoding", choice.name()));
    }
    return question;
  }

  private boolean decodes(long start, Charset charset, long characters) throws IOException {
    try (Reader text = new InputStreamReader(from(start), charset.newDecoder())) {
      IOUtils.skip(text, characters);
      return true;
    } catch (CharacterCodingException e) {
      return false;
    }
  }

  /** Asks about a NUL. UTF-16 has one in each delimiter and line break, so several come early. */
  Question hasNul(long line) throws IOException {
    FileBytes bytes = describe();
    Question question =
        file.question(
            line,
            "there is a NUL character in the text. Unless the file is in an encoding such as UTF-16, it is binary or damaged.");
    for (String order : List.of("LE", "BE")) {
      question =
          question.answerIf(
              bytes.beginning.matches("((..)*?00){2}.*")
                  && !bytes.marked
                  && !bytes.charset.name().equals("UTF-16" + order),
              order.equals("LE") ? "if the file is UTF-16 from Windows" : "if it is big-endian",
              Remedy.of("encoding", "UTF-16" + order));
    }
    return question;
  }

  private FileBytes describe() throws IOException {
    try (FileBytes bytes = file.unpack(limits)) {
      return bytes;
    }
  }

  private InputStream from(long start) throws IOException {
    return start == 0 ? file.unpack(limits).stream : file.bytes().open(start);
  }
}
