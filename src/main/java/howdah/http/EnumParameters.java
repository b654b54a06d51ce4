package howdah.http;

import jakarta.ws.rs.ext.ParamConverter;
import jakarta.ws.rs.ext.ParamConverterProvider;
import jakarta.ws.rs.ext.Provider;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a query's enums in any letter case. {@link QueryCheck} has refused any other word. */
@Provider
public class EnumParameters implements ParamConverterProvider {
  @Override
  public <T> @Nullable ParamConverter<T> getConverter(
      Class<T> type, Type generic, Annotation[] annotations) {
    return !type.isEnum()
        ? null
        : new ParamConverter<>() {
          @Override
          public @Nullable T fromString(@Nullable String text) {
            return Stream.of(type.getEnumConstants())
                .filter(each -> each.toString().equalsIgnoreCase(text))
                .findFirst()
                .orElse(null);
          }

          @Override
          public String toString(T value) {
            return value.toString();
          }
        };
  }
}
