/* Builds the tree of an XML file with Expat, which by itself opens no file and no address. */
#include <expat.h>
#include <string.h>

#include "alloc.h"
#include "checked.h"
#include "node.h"
#include "vdf.h"

enum {
    MAX_TEXT = 4096,
};

struct level {
    struct node *node;
    struct node **link; /* where its next child goes */
};

struct builder {
    XML_Parser parser;
    struct level levels[VDF_MAX_DEPTH + 1];
    int depth;
    int node_count;
    const char *refusal;
};

/* The latest Expat prefers a function for 64 bits, which earlier ones lack and no profile needs. */
static int current_line(XML_Parser parser)
{
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    return (int)XML_GetCurrentLineNumber(parser);
#pragma GCC diagnostic pop
}

static void refuse(struct builder *builder, const char *cause)
{
    builder->refusal = cause;
    XML_StopParser(builder->parser, XML_FALSE);
}

static struct node *create_node(const char *name, const char *text)
{
    struct node *node = alloc_zeroed(1, sizeof *node);
    node->name = alloc_text(name);
    node->text = alloc_text(text);
    return node;
}

static struct node *add_node(struct builder *builder, const char *name, const char *text)
{
    struct level *level = &builder->levels[builder->depth];
    struct node *node = create_node(name, text);
    node->line = current_line(builder->parser);
    *level->link = node;
    level->link = &node->next;
    if (++builder->node_count == VDF_MAX_NODES)
        refuse(builder, "it has too many elements for a profile");
    return node;
}

static void start_element(void *data, const char *name, const char **attributes)
{
    struct builder *builder = data;
    if (builder->depth == VDF_MAX_DEPTH) {
        refuse(builder, "its elements are nested too deep for a profile");
        return;
    }
    struct node *node = add_node(builder, name, "");
    node->is_binding = node_is(node, "slot");
    builder->levels[++builder->depth] = (struct level){node, &node->children};
    for (; *attributes && !builder->refusal; attributes += 2)
        add_node(builder, attributes[0], attributes[1]);
}

static void end_element(void *data, const char *name)
{
    struct builder *builder = data;
    if (builder->refusal)
        return;
    struct node *node = builder->levels[builder->depth--].node;
    size_t length = strlen(node->text);
    /* The spaces in a text that is to be typed count. */
    while (length > 0 && !node_is(node, "text") && strchr(" \t\r\n", node->text[length - 1]))
        node->text[--length] = '\0';
}

static void add_text(void *data, const char *text, int length)
{
    struct builder *builder = data;
    struct node *node = builder->levels[builder->depth].node;
    while (!*node->text && !node_is(node, "text") && length > 0 && strchr(" \t\r\n", *text)) {
        text++;
        length--;
    }
    if (strlen(node->text) + (size_t)length > MAX_TEXT) {
        refuse(builder, "a text is longer than 4 KiB");
        return;
    }
    char *longer = alloc_format("%s%.*s", node->text, length, text);
    free(node->text);
    node->text = longer;
}

/* Entities can be declared only inside a DOCTYPE, and no profile has one. */
static void start_doctype(void *data, const char *name, const char *system_id,
                          const char *public_id, int has_subset)
{
    refuse(data, "a profile may have no DOCTYPE and no entities");
}

struct node *node_parse_xml(const char *name, const char *bytes, size_t size,
                            struct failure *failure)
{
    /* XML allows nothing before its declaration, but a pasted profile often has a blank there. */
    while (size > 0 && *bytes && strchr(" \t\r\n", *bytes)) {
        bytes++;
        size--;
    }
    struct node *root = create_node("", "");
    struct builder builder = {.parser = checked(XML_ParserCreate(NULL))};
    builder.levels[0] = (struct level){root, &root->children};
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, start_element, end_element);
    XML_SetCharacterDataHandler(builder.parser, add_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, start_doctype);
    if (XML_Parse(builder.parser, bytes, (int)size, XML_TRUE) != XML_STATUS_OK) {
        const char *cause = builder.refusal;
        if (!cause)
            cause = XML_ErrorString(XML_GetErrorCode(builder.parser));
        fail(failure, FAILURE_INVALID, "%s:%d: %s", name, current_line(builder.parser), cause);
        node_destroy(root);
        root = NULL;
    }
    XML_ParserFree(builder.parser);
    return root;
}
