package howdah.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import howdah.text.LowerCaseName;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;

/** Writes {@link LowerCaseName} enums in lower case. The database's JSON keeps upper case. */
@Singleton
class LowerCaseJson implements ObjectMapperCustomizer {
  @Override
  public void customize(ObjectMapper json) {
    json.registerModule(
        new SimpleModule()
            .addSerializer(
                LowerCaseName.class,
                new ToStringSerializerBase(LowerCaseName.class) {
                  @Override
                  public String valueToString(Object value) {
                    return ((LowerCaseName) value).spelling();
                  }
                }));
  }
}
