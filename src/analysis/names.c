/* The names of Life's commonest objects. */
#include "analysis/census.h"

#include <string.h>

static const struct {
    const char *apgcode, *name;
} names[] = {
    {"xs4_33", "block"},
    {"xs4_252", "tub"},
    {"xs5_253", "boat"},
    {"xs6_696", "beehive"},
    {"xs6_356", "ship"},
    {"xs6_25a4", "barge"},
    {"xs6_39c", "aircraft carrier"},
    {"xs6_bd", "snake"},
    {"xs7_2596", "loaf"},
    {"xs7_25ac", "long boat"},
    {"xs7_178c", "eater"},
    {"xs7_3lo", "long snake"},
    {"xs8_6996", "pond"},
    {"xs8_69ic", "mango"},
    {"xs8_25ak8", "long barge"},
    {"xs8_35ac", "long ship"},
    {"xs8_3pm", "shillelagh"},
    {"xs8_178k8", "tub with tail"},
    {"xs8_312ko", "canoe"},
    {"xs8_32qk", "hook with tail"},
    {"xs8_31248c", "very long snake"},
    {"xs8_rr", "bi-block"},
    {"xs9_31ego", "integral sign"},
    {"xs9_4aar", "hat"},
    {"xs9_25ako", "very long boat"},
    {"xs9_178ko", "trans-boat with tail"},
    {"xs9_178kc", "cis-boat with tail"},
    {"xs10_g8o652z01", "boat-tie"},
    {"xs10_35ako", "very long ship"},
    {"xs10_32qr", "block on table"},
    {"xs10_178kk8", "beehive with tail"},
    {"xs10_69ar", "loop"},
    {"xs11_g8o652z11", "boat tie ship"},
    {"xs11_g0s453z11", "elevener"},
    {"xs12_g8o653z11", "ship-tie"},
    {"xs12_raar", "table on table"},
    {"xs14_g88m952z121", "half-bakery"},
    {"xs14_69bqic", "paperclip"},
    {"xs14_g88b96z123", "big S"},
    {"xs14_69bo8a6", "fourteener"},
    {"xs14_j1u066z11", "block and dock"},
    {"xs15_354cgc453", "moose antlers"},
    {"xs16_g88m996z1221", "bi-pond"},
    {"xs16_j1u0696z11", "beehive and dock"},
    {"xs16_69egmiczx1", "scorpion"},
    {"xs17_2ege1ege2", "twin hat"},
    {"xs18_rhe0ehr", "dead spark coil"},
    {"xs20_3lkkl3z32w23", "mirrored dock"},
    {"xp2_7", "blinker"},
    {"xp2_7e", "toad"},
    {"xp2_318c", "beacon"},
    {"xp2_2a54", "clock"},
    {"xp2_31ago", "bipole"},
    {"xp2_rhewehr", "spark coil"},
    {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"},
    {"xp15_4r4z4r4", "pentadecathlon"},
    {"xq4_153", "glider"},
    {"xq4_6frc", "lightweight spaceship"},
    {"xq4_27dee6", "middleweight spaceship"},
    {"xq4_27deee6", "heavyweight spaceship"},
};

const char *common_name(const struct rule *rule, const char *apgcode) {
    for (size_t i = 0; i < LENGTH(names); i++)
        if (strcmp(names[i].apgcode, apgcode) == 0)
            return rule_is_life(rule) ? names[i].name : NULL;
    return NULL;
}
