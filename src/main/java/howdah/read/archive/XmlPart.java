package howdah.read.archive;

import static java.util.Objects.requireNonNullElse;

import howdah.format.file.FileException;
import java.io.CharConversionException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.io.input.ProxyInputStream;

/** One XML file of a workbook, an element at a time. No element can fill the heap. */
final class XmlPart implements Closeable {
  /** Excel holds 32,767 characters in a cell, each of which may take several bytes to write. */
  private static final int LONGEST_ELEMENT = 1 << 20;

  private static final int MOST_DEPTH = 100;

  private final Zip zip;
  private final InputStream bytes;
  private final XMLStreamReader xml;
  private long elementBytes;
  private int depth;

  XmlPart(Zip zip, ZipArchiveEntry entry) throws IOException {
    this.zip = zip;
    bytes =
        new ProxyInputStream(zip.open(entry)) {
          @Override
          protected void afterRead(int count) {
            elementBytes += count;
            if (elementBytes > LONGEST_ELEMENT) {
              throw zip.file().overLimit("has a cell over the limit of 1 MiB.");
            }
          }
        };
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    xml = parse(() -> factory.createXMLStreamReader(bytes));
  }

  private interface Step<T> {
    T take() throws XMLStreamException;
  }

  private <T> T parse(Step<T> step) throws IOException {
    try {
      return step.take();
    } catch (XMLStreamException e) {
      // Zip reports damage as a FileException, so an I/O error here is a failure to fetch bytes.
      if (e.getNestedException() instanceof IOException cause
          && !(cause instanceof CharConversionException)) {
        throw cause;
      }
      throw damaged();
    }
  }

  FileException damaged() {
    return zip.file().unreadable("is a damaged workbook. Save it again.");
  }

  /** How many elements are open. */
  int depth() {
    return depth;
  }

  /** Moves to the next descendant of the element open at {@code outerDepth}, if there is one. */
  boolean nextWithin(int outerDepth) throws IOException {
    while (depth >= outerDepth && parse(xml::hasNext)) {
      int event = parse(xml::next);
      depth +=
          event == XMLStreamConstants.START_ELEMENT
              ? 1
              : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
      if (depth > MOST_DEPTH) {
        throw damaged();
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        elementBytes = 0;
        return true;
      }
    }
    return false;
  }

  boolean next(String name) throws IOException {
    while (nextWithin(0)) {
      if (is(name)) {
        return true;
      }
    }
    return false;
  }

  boolean is(String name) {
    return xml.getLocalName().equals(name);
  }

  /** The value of the current element's attribute, or empty if it has none of that name. */
  String attribute(String name) {
    return requireNonNullElse(xml.getAttributeValue(null, name), "");
  }

  /** The element's own text. The element is then closed. */
  String text() throws IOException {
    depth--;
    return parse(xml::getElementText);
  }

  /** The text of a string, which may be in several runs. Its phonetic guide is no part of it. */
  String richText() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int outer = depth; nextWithin(outer); ) {
      if (is("rPh")) {
        for (int guide = depth; nextWithin(guide); ) {
          // Nothing in it is wanted.
        }
      } else if (is("t") && text.append(text()).length() > LONGEST_ELEMENT) {
        throw damaged();
      }
    }
    return text.toString();
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
