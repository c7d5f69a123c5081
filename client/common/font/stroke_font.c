#include "stroke_font.h"

#include <stddef.h>
#include <string.h>

enum {
    REPLACEMENT = 0xfffd,
};

/* clang-format off */
#define RING "M4.3 0 X8.6 5 Y4.3 10 X0 5 Y4.3 0 Z"
#define BOWL "M0 10 V0 H3.6 X6.6 2.9 Y3.6 5.8 H0"
#define OPEN_RING "M7.4 1.6 C6.6 .6 5.6 0 4.4 0 X0 5 Y4.4 10 C5.6 10 6.6 9.4 7.4 8.4"
#define SOFT_SIGN "M0 0 V10 H3.4 X6.3 7.1 Y3.4 4.2 H0"
#define STEM_AND_ARMS "M0 0 V10 M6.6 0 L0 6.2 M2.5 4.2 L7 10"
#define CROSSED "M0 0 L7.4 10 M7.4 0 L0 10"
#define FORK "M0 0 L3.8 5.6 L7.6 0 M3.8 5.6 V10"
#define POSTS "M0 0 V10 M7.2 0 V10 M0 4.9 H7.2"

/* Letters of several alphabets that look alike share a row. */
static const struct {
    const uint_least32_t *characters;
    const char *path;
} glyphs[] = {
    {U"AΑА", "M0 10 L4 0 L8 10 M1.3 7.1 H6.7"},
    {U"BΒВ", "M0 4.8 H3.6 X6.1 2.4 Y3.6 0 H0 V10 H3.9 X6.6 7.4 Y3.9 4.8 H3"},
    {U"CС", OPEN_RING},
    {U"D", "M0 0 V10 H2.8 X7.4 5 Y2.8 0 Z"},
    {U"EΕЕ", "M5.8 0 H0 V10 H5.8 M0 4.9 H5.2"},
    {U"F", "M5.7 0 H0 V10 M0 5.1 H5"},
    {U"G", "M7.4 1.4 C6.6 .5 5.6 0 4.4 0 X0 5 Y4.4 10 X8 6.2 V5.4 H4.8"},
    {U"HΗН", POSTS},
    {U"IΙІ", "M0 0 H3.6 M1.8 0 V10 M0 10 H3.6"},
    {U"JЈ", "M5.2 0 V7.2 Y2.6 10 X0 7.6"},
    {U"KΚК", STEM_AND_ARMS},
    {U"L", "M0 0 V10 H5.6"},
    {U"MΜМ", "M0 10 V0 L4.5 7.6 L9 0 V10"},
    {U"NΝ", "M0 10 V0 L7.2 10 V0"},
    {U"OΟО", RING},
    {U"PΡР", BOWL},
    {U"Q", RING "M5.2 7 L8.4 10.8"},
    {U"R", BOWL "M3.6 5.8 L6.6 10"},
    {U"SЅ",
     "M6.2 1.3 C5.5 .4 4.5 0 3.3 0 X.3 2.5 C.3 5.7 6.6 4.2 6.6 7.4 Y3.3 10 C1.9 10 .7 9.5 0 8.5"},
    {U"TΤТ", "M0 0 H7.2 M3.6 0 V10"},
    {U"U", "M0 0 V6.5 Y3.6 10 X7.2 6.5 V0"},
    {U"V", "M0 0 L3.9 10 L7.8 0"},
    {U"W", "M0 0 L2.6 10 L5.6 1 L8.6 10 L11.2 0"},
    {U"XΧХ", CROSSED},
    {U"YΥҮ", FORK},
    {U"ZΖ", "M.2 0 H6.6 L0 10 H6.8"},

    {U"0", "M3.1 0 X6.2 4 V6 Y3.1 10 X0 6 V4 Y3.1 0 Z"},
    {U"1", "M0 2 L3 0 V10"},
    {U"2", "M.1 2.4 Y3 0 X5.9 2.7 C5.9 5 3 7 0 10 H6.1"},
    {U"3З", "M.2 1.5 C.7 .6 1.7 0 3 0 X5.8 2.4 Y2.6 4.8 X6.1 7.4 Y3 10 C1.6 10 .5 9.4 0 8.4"},
    {U"4", "M5.2 10 V0 L0 7.2 H7"},
    {U"5", "M5.6 0 H.9 L.4 4.5 C1.1 4 2 3.7 3 3.7 X6.1 6.8 Y2.9 10 C1.6 10 .6 9.5 0 8.6"},
    {U"6", "M5.3 .6 C4.8 .2 4.2 0 3.5 0 X0 5 V6.9 O3.1 6.9 3.1"},
    {U"7", "M0 0 H6 L2 10"},
    {U"8", "B.3 0 5.9 4.7 2.35 B0 4.7 6.2 10 2.65"},
    {U"9", "M.9 9.4 C1.4 9.8 2 10 2.7 10 X6.2 5 V3.1 O3.1 3.1 3.1"},

    {U"ÆӔ", "M0 10 L4.6 0 H10.6 M5.6 0 V10 H10.6 M5.6 4.9 H10.2 M1.5 7.1 H5.6"},
    {U"Œ", "M10.6 0 H4.4 X0 5 Y4.4 10 H10.6 M5.6 0 V10 M5.6 4.9 H10.2"},
    {U"Ø", RING "M8.2 -.4 L.4 10.4"},
    {U"ÐĐƉ", "M1.4 0 V10 H4 X8.6 5 Y4 0 Z M0 5 H4"},
    {U"Þ", "M0 0 V10 M0 2.2 H3.6 X6.4 5 Y3.6 7.8 H0"},
    {U"ßẞ", "M0 10 V2.8 Y2.8 0 X5.4 2.2 Y3 4.6 X6.4 7.4 Y3.6 10 H2.8"},
    {U"Ł", "M1.6 0 V10 H7 M0 6.2 L4.2 3.6"},
    {U"Ħ", "M1 0 V10 M8 0 V10 M1 5.6 H8 M0 2.4 H9"},
    {U"Ŧ", "M0 0 H7.2 M3.6 0 V10 M1.4 5.2 H5.8"},
    {U"Ŋ", "M0 10 V0 L7.2 9 M7.2 0 V10 Y4.6 12.2"},
    {U"ƏӘƎ", "M.9 1.6 C1.7 .6 2.8 0 4 0 X8.2 5 Y4.1 10 X0 5.2 H8.2"},

    {U"ΓГ", "M5.8 0 H0 V10"},
    {U"Δ", "M0 10 L4.2 0 L8.4 10 Z"},
    {U"ΘӨ", RING "M2.8 5 H5.8"},
    {U"Λ", "M0 10 L4 0 L8 10"},
    {U"Ξ", "M0 0 H6.6 M1 4.9 H5.6 M0 10 H6.6"},
    {U"ΠП", "M0 10 V0 H7.2 V10"},
    {U"Σ", "M6.4 0 H0 L3.8 4.9 L0 10 H6.4"},
    {U"ς", "M5.6 2.6 C5 2.2 4.3 2 3.5 2 X0 5.4 C0 9 5 7.8 5 10.2 Y3 12"},
    {U"ΦФ", "M5 0 V10 B0 1.7 10 8.3 3.3"},
    {U"Ψ", "M4.4 0 V10 M0 0 V3 Y4.4 7 X8.8 3 V0"},
    {U"Ω",
     "M0 10 H2.8 V8.6 C1.1 7.9 .1 6.4 .1 4.4 Y4.4 0 X8.7 4.4 C8.7 6.4 7.7 7.9 6 8.6 V10 H8.8"},

    {U"Б", SOFT_SIGN "M0 0 H5.6"},
    {U"Д", "M0 12 V10 H9 V12 M7.6 10 V0 H2.8 C2.8 4 2.6 7.6 1.2 10"},
    {U"Ж", "M5.4 0 V10 M.2 0 L3.6 4.9 L0 10 M10.6 0 L7.2 4.9 L10.8 10 M3.6 4.9 H7.2"},
    {U"И", "M0 0 V10 L7.2 0 V10"},
    {U"Л", "M7.6 10 V0 H2.4 C2.4 6 2.2 10 0 10"},
    {U"У", "M0 0 L4 7 M7.4 0 L3.8 8.2 C3.2 9.5 2.6 10 1.2 10"},
    {U"Ц", "M0 0 V10 H8.2 V12 M6.8 0 V10"},
    {U"Ч", "M0 0 V3.2 Y3 6.2 H6.6 M6.6 0 V10"},
    {U"Ш", "M0 0 V10 H10 V0 M5 0 V10"},
    {U"Щ", "M0 0 V10 H11 V12 M4.8 0 V10 M9.6 0 V10"},
    {U"Ъ", "M0 0 H2.4 V10 H5.6 X8.5 7.1 Y5.6 4.2 H2.4"},
    {U"Ы", SOFT_SIGN "M9.4 0 V10"},
    {U"Ь", SOFT_SIGN},
    {U"Э", "M0 1.6 C.8 .6 1.8 0 3 0 X7.4 5 Y3 10 C1.8 10 .8 9.4 0 8.4 M2.6 5 H7.4"},
    {U"Ю", "M0 0 V10 M0 5 H3.2 M7 0 X10.8 5 Y7 10 X3.2 5 Y7 0"},
    {U"Я", "M6.6 10 V0 H3 X0 2.9 Y3 5.8 H6.6 M3 5.8 L0 10"},
    {U"Є", OPEN_RING "M0 5 H4.8"},
    {U"Ґ", "M5.8 -1.8 V0 H0 V10"},
    {U"Ђ", "M0 0 H6.4 M2.4 0 V10 M2.4 4.2 H5.8 X8.6 7.1 Y5.8 10"},
    {U"Ћ", "M0 0 H6.4 M2.4 0 V10 M2.4 4.2 H5.8 X8.6 7 V10"},
    {U"Љ", "M0 10 C1.8 10 2 6 2 0 H6.2 V10 H8.6 X11.4 7.1 Y8.6 4.2 H6.2"},
    {U"Њ", "M0 0 V10 M5.4 0 V10 H8 X10.8 7.2 Y8 4.4 H0"},
    {U"Џ", "M0 0 V10 H7.2 V0 M3.6 10 V12"},
    {U"Ғ", "M7.2 0 H1.4 V10 M0 5.2 H4.8"},
    {U"Қ", STEM_AND_ARMS "H8 V12"},
    {U"Ң", POSTS "M7.2 10 H8.6 V12"},
    {U"Ҳ", CROSSED "M7.4 10 H8.4 V12"},
    {U"Ұ", FORK "M1.4 7 H6.2"},
    {U"Һ", "M0 0 V10 M0 3.8 H3.6 X6.6 6.8 V10"},

    {U" ", "M1 0"},
    {U"!", "M0 0 V6.4 O0 9.7 .2"},
    {U"¡", "M0 10 V3.6 O0 .3 .2"},
    {U"?", "M0 2.2 Y2.7 0 X5.4 2.4 C5.4 4.6 2.7 4.4 2.7 6.6 O2.7 9.7 .2"},
    {U"¿", "M5.4 7.8 Y2.7 10 X0 7.6 C0 5.4 2.7 5.6 2.7 3.4 O2.7 .3 .2"},
    {U"\"“”", "M0 0 V3.4 M3.2 0 V3.4"},
    {U"'‘’ʻʼ", "M0 0 V3.8"},
    {U"`", "M0 0 L2.4 2.8"},
    {U"´΄", "M2.4 0 L0 2.8"},
    {U"^", "M0 4 L3 0 L6 4"},
    {U"ˇ", "M0 0 L2.8 3 L5.6 0"},
    {U"¨", "O.2 1 .2 O4.2 1 .2"},
    {U"~", "M0 5.8 C1.8 1.8 5.2 8.2 7 4.2"},
    {U"¯", "M0 0 H6"},
    {U"¸", "M1.4 8 V9.2 X2.8 10.4 Y0 11.8"},
    {U"˛", "M2 8 C-.6 9.6 -.6 11.8 2.6 11.6"},
    {U"°˚", "O2.3 2.3 2.3"},
    {U"º", "O2.4 2.4 2.4 M0 8 H4.8"},
    {U"#", "M3 0 L1.6 10 M6.8 0 L5.4 10 M.4 3.2 H8.4 M0 6.8 H8"},
    {U"$", "M5.8 2 C5.2 1.3 4.2 1 3.1 1 X.3 3 C.3 5.6 6.2 4.4 6.2 7 Y3.1 9 C1.8 9 .7 8.6 0 7.8 "
           "M3.1 -.8 V1 M3.1 9 V10.8"},
    {U"%", "O1.8 2 1.8 O8.2 8 1.8 M8.2 0 L1.8 10"},
    {U"&", "M8.2 10 L2 3.6 C.6 2 1.6 0 3.4 0 C5.4 0 6.2 2.4 4.2 3.8 L1.4 5.6 C-.8 7.2 .4 10 3.2 10 "
           "C5.4 10 7 8.4 7.6 5.6"},
    {U"@", "O5 5 1.9 M6.9 3.1 V5.8 Y8.4 7.2 X10.2 4.8 Y5.1 -.2 X0 5 Y5.1 10.2 H7"},
    {U"(", "M2.4 -.6 C.8 1 0 2.8 0 5 C0 7.2 .8 9 2.4 10.6"},
    {U")", "M0 -.6 C1.6 1 2.4 2.8 2.4 5 C2.4 7.2 1.6 9 0 10.6"},
    {U"[", "M2.8 -.6 H0 V10.6 H2.8"},
    {U"]", "M0 -.6 H2.8 V10.6 H0"},
    {U"{", "M4 -.6 X2 1.4 V3 Y0 5 X2 7 V8.6 Y4 10.6"},
    {U"}", "M0 -.6 X2 1.4 V3 Y4 5 X2 7 V8.6 Y0 10.6"},
    {U"<", "M6 1.6 L0 5 L6 8.4"},
    {U">", "M0 1.6 L6 5 L0 8.4"},
    {U"«", "M3 2 L0 5 L3 8 M7 2 L4 5 L7 8"},
    {U"»", "M0 2 L3 5 L0 8 M4 2 L7 5 L4 8"},
    {U"*", "M3.2 1.4 V8.6 M0 3.2 L6.4 6.8 M6.4 3.2 L0 6.8"},
    {U"+", "M0 5 H7 M3.5 1.5 V8.5"},
    {U"-–—−", "M0 5 H5.4"},
    {U"_", "M0 10.4 H7"},
    {U"=", "M0 3.2 H6.6 M0 6.8 H6.6"},
    {U"×", "M0 2 L6 8 M6 2 L0 8"},
    {U"÷", "M0 5 H7 O3.5 1.6 .2 O3.5 8.4 .2"},
    {U"¬", "M0 4 H6.6 V7"},
    {U"/", "M4.8 -.4 L0 10.4"},
    {U"\\", "M0 -.4 L4.8 10.4"},
    {U"|", "M0 -.6 V10.6"},
    {U"¦", "M0 -.6 V3.4 M0 6.6 V10.6"},
    {U".", "O.3 9.5 .3"},
    {U"·˙", "O.3 5 .3"},
    {U",", "O.9 9 .3 M1.2 9.2 L0 11.6"},
    {U":", "O.3 3 .3 O.3 9.5 .3"},
    {U";", "O.9 2.8 .3 O.9 8.6 .3 M1.2 8.8 L0 11.2"},
    {U"…", "O.2 9.7 .2 O3.6 9.7 .2 O7 9.7 .2"},
    {U"§", "M5 .2 C3 -1.2 .4 -.4 .6 1.4 C.8 3.4 5.6 3.2 5.6 5.6 Y4 7.2 M.6 9.8 C2.6 11.2 5.2 10.4 "
           "5 8.6 C4.8 6.6 0 6.8 0 4.4 Y1.6 2.8"},
    {U"²", "M.1 1.2 Y2 -.4 X3.9 1.3 C3.9 2.8 2 3.8 0 5.6 H4"},
    {U"½",
     "M0 .8 L1.4 -.2 V4.6 M7.4 0 L2 10 M7 6.4 Y8.6 5.2 X10.2 6.6 C10.2 7.8 8.6 8.8 7 10.2 H10.4"},
    {U"£", "M6.4 1.2 C6 .4 5.2 0 4.2 0 X1.6 2.8 V7.4 Y0 10 H6.8 M0 5.2 H4.4"},
    {U"€", "M8.4 1 C7.6 .3 6.7 0 5.7 0 X1.4 5 Y5.7 10 C6.7 10 7.6 9.7 8.4 9 M0 3.7 H5.4 M0 6.3 H5"},
    {U"¥", FORK "M1 5.6 H6.6 M1 8 H6.6"},
    {U"¤", "O4 5 2.6 M0 1 L2 3 M8 1 L6 3 M0 9 L2 7 M8 9 L6 7"},
    {U"µ", "M0 2.4 V12 M0 7 Y2.9 10 X5.8 7 M5.8 2.4 V10"},
};

static const char MISSING[] = "M0 0 H6 V10 H0 Z";

/* Each letter is the one at the same place of `bases`, with the accent. */
static const struct accent {
    const uint_least32_t *letters;
    const uint_least32_t *bases;
    const char *above;
    const char *below;
} accents[] = {
    {U"ÀÈÌÒÙЀЍ", U"AEIOUEИ", .above = "M-1.2 -2.6 L.8 -.8"},
    {U"ÁĆÉÍĹŃÓŔŚÚÝŹΆΈΉΊΌΎΏЃЌ", U"ACEILNORSUYZAEHIOYΩΓK", .above = "M1.2 -2.6 L-.8 -.8"},
    {U"ÂĈÊĜĤÎĴÔŜÛŴŶ", U"ACEGHIJOSUWY", .above = "M-2.1 -.8 L0 -2.6 L2.1 -.8"},
    {U"ČĎĚĽŇŘŠŤŽ", U"CDELNRSTZ", .above = "M-2.1 -2.6 L0 -.8 L2.1 -2.6"},
    {U"ÄËÏÖÜŸЁЇ", U"AEIOUYEI", .above = "O-1.8 -1.3 .2 O1.8 -1.3 .2"},
    {U"ÃĨÑÕŨ", U"AINOU", .above = "M-2.6 -1.1 C-1.2 -3.8 1.2 .6 2.6 -2.1"},
    {U"ÅŮ", U"AU", .above = "O0 -1.4 1.3"},
    {U"ĂĞŬЙЎ", U"AGUИУ", .above = "M-2 -2.6 Y0 -.9 X2 -2.6"},
    {U"ĀĒĪŌŪӢӮ", U"AEIOUИУ", .above = "M-2.2 -1.2 H2.2"},
    {U"ĊĖĠİŻ", U"CEGIZ", .above = "O0 -1.3 .2"},
    {U"ŐŰ", U"OU", .above = "M-.6 -2.6 L-1.8 -.8 M2.4 -2.6 L1.2 -.8"},
    {U"ÇŞŢҪ", U"CSTC", .below = "M.2 10.2 V11.2 X1.5 12.2 Y-.8 13.2"},
    {U"ȘȚĢĶĻŅŖ", U"STGKLNR", .below = "M.3 12.1 L-.3 13.3"},
    {U"ĄĘĮŲ", U"AEIU", .below = "M2 10.2 C0 11.4 .2 13.2 2.6 12.9"},
    {U"ẠẸỊỌỤṢ", U"AEIOUS", .below = "O0 12.7 .2"},
};

/* In each range, every `spacing`-th character is a small letter, `distance` after its capital. */
static const struct {
    uint32_t first, last;
    uint32_t spacing;
    uint32_t distance;
} small_letters[] = {
    {'a', 'z', 1, 0x20},     {0xe0, 0xf6, 1, 0x20},          {0xf8, 0xfe, 1, 0x20},
    {0x101, 0x12f, 2, 1},    {0x131, 0x131, 1, 0x131 - 'I'}, {0x133, 0x137, 2, 1},
    {0x13a, 0x148, 2, 1},    {0x14b, 0x177, 2, 1},           {0x17a, 0x17e, 2, 1},
    {0x219, 0x21b, 2, 1},    {0x3b1, 0x3c1, 1, 0x20},        {0x3c3, 0x3c9, 1, 0x20},
    {0x430, 0x44f, 1, 0x20}, {0x450, 0x45f, 1, 0x50},        {0x491, 0x4bf, 2, 1},
    {0x4d1, 0x4ff, 2, 1},
};
/* clang-format on */

static uint32_t to_capital(uint32_t character)
{
    for (size_t i = 0; i < sizeof small_letters / sizeof *small_letters; i++) {
        if (character >= small_letters[i].first && character <= small_letters[i].last &&
            (character - small_letters[i].first) % small_letters[i].spacing == 0)
            return character - small_letters[i].distance;
    }
    return character;
}

static bool find_in(const uint_least32_t *characters, uint32_t wanted, size_t *out_index)
{
    for (*out_index = 0; characters[*out_index]; ++*out_index) {
        if (characters[*out_index] == wanted)
            return true;
    }
    return false;
}

static const char *find_path(uint32_t character)
{
    for (size_t i = 0; i < sizeof glyphs / sizeof *glyphs; i++) {
        size_t unused;
        if (find_in(glyphs[i].characters, character, &unused))
            return glyphs[i].path;
    }
    return MISSING;
}

struct glyph stroke_font_find(uint32_t character)
{
    uint32_t capital = to_capital(character);
    for (size_t i = 0; i < sizeof accents / sizeof *accents; i++) {
        const struct accent *accent = &accents[i];
        size_t index;
        if (find_in(accent->letters, capital, &index))
            return (struct glyph){find_path(accent->bases[index]), accent->above, accent->below};
    }
    return (struct glyph){.path = find_path(capital)};
}

/* Reads one character of UTF-8. A byte that does not belong there counts as one. */
static uint32_t read_character(const char **text, const char *end)
{
    uint32_t first = (unsigned char)*(*text)++;
    if (first < 0x80)
        return first;
    if (first < 0xc2 || first > 0xf4)
        return REPLACEMENT;
    int following = 1 + (first >= 0xe0) + (first >= 0xf0);
    uint32_t character = first & (0x3fU >> following);
    for (; following > 0; following--) {
        if (*text == end || ((unsigned char)**text & 0xc0) != 0x80)
            return REPLACEMENT;
        character = character << 6 | ((unsigned char)*(*text)++ & 0x3fU);
    }
    return character;
}

struct glyph stroke_font_read(const char **text, const char *end)
{
    return stroke_font_find(read_character(text, end));
}

bool stroke_font_can_write(const char *text)
{
    const char *end = text + strlen(text);
    while (text < end) {
        if (stroke_font_read(&text, end).path == MISSING)
            return false;
    }
    return true;
}
