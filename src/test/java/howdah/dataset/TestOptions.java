package howdah.dataset;

import howdah.http.EnumParameters;
import howdah.read.input.FileFormat;
import howdah.read.input.ReadOptions;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** An upload's options without a request. Each is {@code name=value}, and a later one wins. */
public final class TestOptions {
  private final UploadParameters upload = new UploadParameters();

  public TestOptions(List<String> parameters) {
    for (String parameter : parameters) {
      String[] parts = parameter.split("=", 2);
      try {
        Field field = UploadParameters.class.getDeclaredField(parts[0]);
        field.set(upload, convert(field, parts[1]));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("There is no option " + parameter, e);
      }
    }
  }

  private Object convert(Field field, String text) throws ReflectiveOperationException {
    Class<?> type = field.getType();
    if (type == List.class) {
      return Stream.concat(((List<?>) field.get(upload)).stream(), Stream.of(text)).toList();
    }
    if (type.isEnum()) {
      return new EnumParameters().getConverter(type, type, null).fromString(text);
    }
    return type == String.class ? text : type.getMethod("valueOf", String.class).invoke(null, text);
  }

  public ReadOptions readOptions() {
    return upload.optionsFor(Objects.requireNonNullElse(upload.format, FileFormat.CSV));
  }

  public Charset charset() {
    return upload.charset();
  }
}
