// The json module. The core already prints JSON; this adds the parser.
#include <string.h>

#include "port.h"
#include "py/parsenum.h"
#include "py/stackctrl.h"

typedef struct {
    const char *next, *end;
} parser_t;

static NORETURN void fail(void) {
    mp_raise_ValueError(MP_ERROR_TEXT("syntax error in JSON"));
}

static char take(parser_t *parser) {
    if (parser->next == parser->end) fail();
    return *parser->next++;
}

// Skips white space, then `word` if it is next.
static bool accept(parser_t *parser, const char *word) {
    while (parser->next < parser->end && unichar_isspace(*parser->next)) parser->next++;
    size_t length = strlen(word);
    if ((size_t)(parser->end - parser->next) < length || memcmp(parser->next, word, length)) {
        return false;
    }
    parser->next += length;
    return true;
}

static unichar parse_escape(parser_t *parser) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    char letter = take(parser);
    const char *known = strchr(letters, letter);
    if (letter != 'u') return known ? meanings[known - letters] : letter;
    unichar code = 0;
    for (int i = 0; i < 4; i++) code = code << 4 | unichar_xdigit_value(take(parser));
    return code;
}

static mp_obj_t parse_string(parser_t *parser) {
    vstr_t text;
    vstr_init(&text, 16);
    for (char character; (character = take(parser)) != '"';) {
        if (character == '\\') {
            vstr_add_char(&text, parse_escape(parser));
        } else {
            vstr_add_byte(&text, character);
        }
    }
    return mp_obj_new_str_from_vstr(&text);
}

static mp_obj_t parse_number(parser_t *parser) {
    const char *start = parser->next;
    bool whole = true;
    for (; parser->next < parser->end && strchr("0123456789+-.eE", *parser->next); parser->next++) {
        whole &= !strchr(".eE", *parser->next);
    }
    size_t length = parser->next - start;
    if (!length) fail();
    return whole ? mp_parse_num_integer(start, length, 10, NULL)
                 : mp_parse_num_float(start, length, false, NULL);
}

static bool more_items(parser_t *parser, const char *closing, bool first) {
    if (accept(parser, closing)) return false;
    if (!first && !accept(parser, ",")) fail();
    return true;
}

static mp_obj_t parse_value(parser_t *parser) {
    MP_STACK_CHECK();
    if (accept(parser, "null")) return mp_const_none;
    if (accept(parser, "true")) return mp_const_true;
    if (accept(parser, "false")) return mp_const_false;
    if (accept(parser, "\"")) return parse_string(parser);
    if (accept(parser, "[")) {
        mp_obj_t list = mp_obj_new_list(0, NULL);
        for (bool first = true; more_items(parser, "]", first); first = false) {
            mp_obj_list_append(list, parse_value(parser));
        }
        return list;
    }
    if (accept(parser, "{")) {
        mp_obj_t dict = mp_obj_new_dict(0);
        for (bool first = true; more_items(parser, "}", first); first = false) {
            mp_obj_t key = parse_value(parser);
            if (!accept(parser, ":")) fail();
            mp_obj_dict_store(dict, key, parse_value(parser));
        }
        return dict;
    }
    return parse_number(parser);
}

static mp_obj_t loads(mp_obj_t text) {
    mp_buffer_info_t source = bytes_of(text);
    parser_t parser = {source.buf, (char *)source.buf + source.len};
    mp_obj_t value = parse_value(&parser);
    accept(&parser, "");
    if (parser.next != parser.end) fail();
    return value;
}
static MP_DEFINE_CONST_FUN_OBJ_1(loads_obj, loads);

static mp_obj_t load(mp_obj_t stream) {
    return loads(mp_call_function_0(mp_load_attr(stream, MP_QSTR_read)));
}
static MP_DEFINE_CONST_FUN_OBJ_1(load_obj, load);

static mp_obj_t dumps(mp_obj_t value) {
    vstr_t text;
    mp_print_ext_t printer = {.item_separator = ", ", .key_separator = ": "};
    vstr_init_print(&text, 16, &printer.base);
    mp_obj_print_helper(&printer.base, value, PRINT_JSON);
    return mp_obj_new_str_from_vstr(&text);
}
static MP_DEFINE_CONST_FUN_OBJ_1(dumps_obj, dumps);

static mp_obj_t dump(mp_obj_t value, mp_obj_t stream) {
    mp_call_function_1(mp_load_attr(stream, MP_QSTR_write), dumps(value));
    return mp_const_none;
}
static MP_DEFINE_CONST_FUN_OBJ_2(dump_obj, dump);

static const mp_rom_map_elem_t table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_json)},
    {MP_ROM_QSTR(MP_QSTR_dump), MP_ROM_PTR(&dump_obj)},
    {MP_ROM_QSTR(MP_QSTR_dumps), MP_ROM_PTR(&dumps_obj)},
    {MP_ROM_QSTR(MP_QSTR_load), MP_ROM_PTR(&load_obj)},
    {MP_ROM_QSTR(MP_QSTR_loads), MP_ROM_PTR(&loads_obj)},
};
DEFINE_MODULE(json_module, table);
MP_REGISTER_EXTENSIBLE_MODULE(MP_QSTR_json, json_module);
