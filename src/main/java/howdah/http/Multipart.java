package howdah.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import howdah.error.ErrorCode;
import howdah.error.HowdahException;
import howdah.error.Messages;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.fileupload2.core.AbstractFileUpload;
import org.apache.commons.fileupload2.core.DiskFileItem;
import org.apache.commons.fileupload2.core.DiskFileItemFactory;
import org.apache.commons.fileupload2.core.FileItemInput;
import org.apache.commons.fileupload2.core.FileItemInputIterator;
import org.apache.commons.fileupload2.core.RequestContext;
import org.apache.commons.io.input.ProxyInputStream;

/** Streams the files of a multipart body with Commons FileUpload. Nothing is spooled to disk. */
public final class Multipart
    extends AbstractFileUpload<Multipart.Body, DiskFileItem, DiskFileItemFactory> {
  private static final int HEADER_BYTES = 16 << 10;

  /** What Swagger UI sends for a file picker in which nothing was chosen. */
  private static final Set<String> EMPTY_PICKER = Set.of("", "string");

  /** Takes one file. Reading its content fails only with a {@link HowdahException}. */
  public interface Receiver {
    void receive(String name, String contentType, InputStream content);
  }

  private Multipart() {
    setMaxPartHeaderSize(HEADER_BYTES);
  }

  /** Returns how many files there were. */
  public static int forEachFile(String contentType, InputStream body, Receiver receiver) {
    try {
      Multipart multipart = new Multipart();
      int count = 0;
      for (FileItemInputIterator parts = multipart.getItemIterator(new Body(contentType, body));
          parts.hasNext(); ) {
        FileItemInput part = parts.next();
        if (!part.getFieldName().equals("file")) {
          throw HowdahException.invalid(
              Messages.shorten(part.getFieldName()),
              "the form has a part with this name. Name each file's part file, and give options in the query.");
        }
        if (part.isFormField()) {
          if (EMPTY_PICKER.contains(new String(part.getInputStream().readNBytes(16), UTF_8))) {
            continue;
          }
          throw HowdahException.invalid(
              "file",
              "the part has no file name. With curl, put @ before the name: -F file=@data.csv.");
        }
        receiver.receive(
            multipart.getFileName(part.getHeaders()),
            requireNonNullElse(part.getContentType(), ""),
            unchecked(part.getInputStream()));
        count++;
      }
      return count;
    } catch (IOException | IllegalStateException e) {
      throw malformed(e);
    }
  }

  private static InputStream unchecked(InputStream part) {
    return new ProxyInputStream(part) {
      @Override
      protected void handleIOException(IOException e) {
        throw malformed(e);
      }
    };
  }

  private static HowdahException malformed(Exception cause) {
    return new HowdahException(
        ErrorCode.MALFORMED_REQUEST,
        "The body is not valid multipart: " + cause.getMessage() + ".");
  }

  @Override
  public FileItemInputIterator getItemIterator(Body body) throws IOException {
    return getItemIterator((RequestContext) body);
  }

  @Override
  public Map<String, List<DiskFileItem>> parseParameterMap(Body body) {
    throw new UnsupportedOperationException("Parts are streamed");
  }

  @Override
  public List<DiskFileItem> parseRequest(Body body) {
    throw new UnsupportedOperationException("Parts are streamed");
  }

  record Body(String getContentType, InputStream getInputStream) implements RequestContext {
    @Override
    public String getCharacterEncoding() {
      return UTF_8.name();
    }

    @Override
    public long getContentLength() {
      return -1;
    }

    @Override
    public boolean isMultipartRelated() {
      return false;
    }
  }
}
