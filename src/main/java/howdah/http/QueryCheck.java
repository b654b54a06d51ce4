package howdah.http;

import howdah.error.HowdahException;
import howdah.error.Messages;
import howdah.text.LowerCaseName;
import howdah.text.Text;
import io.vertx.ext.web.RoutingContext;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.container.ResourceInfo;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/**
 * Checks a request's query against the parameters that its method declares, before any is
 * converted. A misspelt name, a repeated one or a value of the wrong kind is refused.
 */
class QueryCheck {
  private record Declared(Class<?> type, AnnotatedElement element) {}

  private final Map<Method, Map<String, Declared>> methods = new ConcurrentHashMap<>();

  @ServerRequestFilter
  void check(ResourceInfo resource, RoutingContext request) {
    if (request.request().path().contains("%00")) {
      throw HowdahException.notFound("resource", request.request().path());
    }
    if (request.queryParams().isEmpty()) {
      return;
    }
    Map<String, Declared> declared =
        methods.computeIfAbsent(resource.getResourceMethod(), QueryCheck::declaredBy);
    for (Map.Entry<String, String> given : request.queryParams()) {
      String name = given.getKey();
      Declared parameter = declared.get(name);
      if (parameter == null) {
        throw HowdahException.invalid(
            Text.storable(name),
            "there is no such query parameter." + Messages.suggest(name, declared.keySet()));
      }
      if (parameter.type() != List.class && request.queryParams().getAll(name).size() > 1) {
        throw HowdahException.invalid(name, "give it only once.");
      }
      checkValue(name, given.getValue(), parameter);
    }
  }

  private static void checkValue(String name, String value, Declared parameter) {
    Class<?> type = parameter.type();
    if (value.indexOf('\0') >= 0) {
      throw HowdahException.invalid(name, "it may not hold a NUL character.");
    } else if (type == Boolean.class || type == boolean.class) {
      checkChoice(name, value, List.of("true", "false"));
    } else if (type.isEnum()) {
      checkChoice(
          name,
          value,
          Arrays.stream(type.getEnumConstants())
              .map(
                  each ->
                      each instanceof LowerCaseName spelled ? spelled.spelling() : each.toString())
              .toList());
    } else if (type == Integer.class || type == int.class) {
      long least = parameter.element().getAnnotation(Min.class).value();
      long most = parameter.element().getAnnotation(Max.class).value();
      if (!value.matches("\\d{1,18}")
          || Long.parseLong(value) < least
          || Long.parseLong(value) > most) {
        throw HowdahException.invalid(
            name,
            Messages.quote(value) + " is not a whole number from " + least + " to " + most + ".");
      }
    }
  }

  private static void checkChoice(String name, String value, List<String> choices) {
    if (choices.stream().noneMatch(value::equalsIgnoreCase)) {
      throw HowdahException.invalid(
          name, Messages.quote(value) + " is not one of " + String.join(", ", choices) + ".");
    }
  }

  private static Map<String, Declared> declaredBy(Method method) {
    Map<String, Declared> declared = new LinkedHashMap<>();
    for (Parameter parameter : method.getParameters()) {
      if (parameter.isAnnotationPresent(RestQuery.class)) {
        declared.put(parameter.getName(), new Declared(parameter.getType(), parameter));
      } else if (parameter.isAnnotationPresent(BeanParam.class)) {
        for (Field field : parameter.getType().getDeclaredFields()) {
          if (field.isAnnotationPresent(RestQuery.class)) {
            declared.put(field.getName(), new Declared(field.getType(), field));
          }
        }
      }
    }
    return declared;
  }
}
