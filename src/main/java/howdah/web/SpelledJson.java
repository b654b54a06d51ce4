package howdah.web;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializerBase;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;

/**
 * Writes every {@link Spelled} enum in lower case. The database's JSON keeps the constants' names.
 */
@Singleton
class SpelledJson implements ObjectMapperCustomizer {
  @Override
  public void customize(ObjectMapper json) {
    json.registerModule(
        new SimpleModule()
            .addSerializer(
                Spelled.class,
                new ToStringSerializerBase(Spelled.class) {
                  @Override
                  public String valueToString(Object value) {
                    return ((Spelled) value).spelling();
                  }
                }));
  }
}
