"""Who may use each route, and each page or button."""

from tests.support.cast import ANYONE, MEMBERS, ORGANISERS, PARTIES, PLAYERS, REMOVED, SIGNED_IN, STAFF

ROUTES = [
    (ANYONE, "create_account create_token"),
    (ANYONE, "unsubscribe request_reset use_mailed_reset"),
    (SIGNED_IN, "read_mail choose_mail propose_address verify_address remove_address"),
    (SIGNED_IN, "list_notices count_notices read_notices"),
    (SIGNED_IN, "read_own_statistics list_own_counted_matches"),
    (MEMBERS, "read_league_statistics read_player_statistics list_counted_matches"),
    (STAFF, "announce_to_event"),
    (ORGANISERS, "announce_to_league"),
    (
        SIGNED_IN,
        """revoke_token read_account change_account list_editions load_edition list_leagues create_league
        list_own_invitations claim_record list_formats list_events list_matches send_logs accept_results
        export_account read_sharing change_sharing list_trades read_register list_player_ratings
        read_token list_tokens revoke_other_token change_password close_account""",
    ),
    (
        MEMBERS,
        """offer_trade read_league join_league list_members read_standings read_ratings read_match read_event
        list_entries register list_rounds read_round read_bracket read_schedule read_event_standings list_adjustments
        list_results export_ratings
        export_standings export_results export_event_standings export_pairings export_event_results
        list_changes""",
    ),
    (MEMBERS | REMOVED, "read_edition correct_edition"),  # Their own matches were played with it.
    (
        PARTIES,
        """create_match send_log read_log export_log read_review retry_log enter_result void_match preview_result
        preview_void withdraw_dispute""",
    ),
    ({"sender"} | STAFF, "note_plants"),  # The example's Plants are the sender's.
    (PARTIES - {"sender"}, "confirm_log dispute_log confirm_match dispute_match"),
    (
        PLAYERS,
        "accept_challenge decline_challenge offer_wager withdraw_wager read_trade decline_trade withdraw_void_request",
    ),
    (MEMBERS, "read_table"),
    (
        PLAYERS,
        """sit_down get_up make_move take_back_move concede_match claim_match withdraw_time_request ask_rematch""",
    ),
    (set(), "reset_to_play"),  # In this league only staff reset a cycle, and none of them is playing.
    (PARTIES, "ask_for_time"),
    (STAFF, "rule_on_claim"),
    (SIGNED_IN, "list_practice start_practice"),
    (SIGNED_IN, "list_lineups save_lineup read_chances suggest_lineup propose_plan save_plan delete_plan"),
    ({"sender"}, "read_lineup change_lineup delete_lineup"),
    (
        {"sender"},
        """read_practice make_practice_move take_back_practice_move concede_practice call_practice_time
        export_practice read_practice_review discard_practice""",
    ),
    ({"opponent"}, "accept_trade"),
    (
        {"sender"},
        """import_cards give_cards list_ledger claim_one_of_one list_imports undo_import read_lists
        change_lists list_partners list_deliveries confirm_delivery""",
    ),
    ({"sender"} | STAFF, "drop_player"),
    ({"sender"} | ORGANISERS, "read_collection read_binder export_collection remove_member withdraw_invitation"),
    (
        STAFF,
        """reset_cycle add_guest rename_guest bring_back_guest
        start_event read_loose_ends close_event reopen_event admit_players
        change_entry drop_no_shows restore_no_shows pair_round discard_round swap_players publish_round undo_round
        set_clock rule_on_bracket set_provisional clear_provisional set_forfeit extend_time give_adjustment
        withdraw_adjustment add_table remove_table preview_undo feature_table unfeature_table""",
    ),
    (
        ORGANISERS,
        """change_league close_league reopen_league copy_league renew_links list_invitations
        invite_player issue_claim_link merge_guest create_event change_event delete_event copy_event seed_final
        list_audit import_roster import_results archive_league unarchive_league list_merges undo_merge
        rescore_league rescore_event strike_event
        list_webhooks add_webhook read_webhook delete_webhook send_webhook_test resume_webhook
        list_webhook_deliveries""",
    ),
    (ORGANISERS | {"administrator"}, "fill_edition"),
    (MEMBERS | REMOVED, "export_edition"),
    (MEMBERS, "list_own_proposals propose_values withdraw_proposal"),
    (STAFF, "read_value_grid accept_proposals decide_card decline_proposals"),
    (ORGANISERS, "copy_league_edition"),
    ({"owner"}, "change_member delete_league"),
    ({"administrator"}, "list_claims settle_claim read_metrics issue_reset_link"),
    (MEMBERS, "read_round_dates read_divisions"),
    (STAFF, "extend_match extend_round read_overview"),
    ({"sender"} | STAFF, "read_absences declare_absence withdraw_absence"),
    (PARTIES, "read_arrangement"),
    (PLAYERS, "propose_times accept_times cancel_arrangement send_note"),
    (SIGNED_IN, "read_own_calendar replace_own_calendar remove_own_calendar"),
    (ORGANISERS, "draw_divisions change_divisions"),
    (set(), "export_calendar export_own_calendar"),  # Each takes a key in place of a token.
]

PUBLIC = """league_home league_standings league_standings_file league_pictures event_home event_schedule event_tv
    event_print event_standings event_standings_file match_home match_play league_csv event_csv league_divisions"""
PAGES_AND_BUTTONS = [
    (ANYONE, "home sign_in sign_up sign_out demo_home"),
    (ANYONE, "mail_forgotten mail_reset mail_unsubscribe"),
    (SIGNED_IN, "mail_home mail_address mail_remove mail_verify"),
    (ANYONE, "binder_shared reset_password table_code"),  # The address is the secret.
    (
        SIGNED_IN,
        """account account_tokens account_password account_export account_close token_create token_revoke sharing_change
        editions_home edition_new league_new friendly_new shop_network claim_guest leagues_archived match_history""",
    ),
    (MEMBERS, f"{PUBLIC} league_join event_join league_player match_new"),
    (SIGNED_IN, "inbox inbox_read practice_new"),
    (MEMBERS, "league_news event_news"),
    (MEMBERS, "league_statistics player_statistics league_counted_matches"),
    (SIGNED_IN, "own_statistics own_counted_matches"),
    (STAFF, "event_announce claim_uphold claim_refuse table_feature table_unfeature"),
    (ORGANISERS, "league_announce"),
    (MEMBERS | REMOVED, "edition_home edition_correct"),
    (PARTIES, "match_report match_score match_send match_sent match_ask_void log_replay log_download log_retry"),
    (PARTIES, "match_withdraw_dispute match_act"),
    (PLAYERS, "match_sit match_rematch"),
    ({"sender"}, "lineups_home lineup_new lineup_edit lineup_delete lineup_suggestion lineup_plan lineup_plan_delete"),
    ({"sender"}, "practice_play practice_review practice_act practice_again practice_discard"),
    (PARTIES, "match_dispute"),  # The sender is told that there is nothing to dispute.
    (PARTIES - {"sender"}, "match_confirm"),
    (PLAYERS, "match_withdraw_void match_plants"),
    (STAFF, "match_plants_typed"),
    (PLAYERS, "match_accept match_decline wager_offer wager_agree wager_withdraw wager_on_one_phone trade_decline"),
    ({"opponent"}, "trade_accept"),
    (
        {"sender"},
        """binder_card cards_add import_undo register_home register_claim trades_home trade_new gift_new
        delivery_received""",
    ),
    ({"sender"} | STAFF, "entry_drop"),
    ({"sender"} | ORGANISERS, "member_stop_playing"),
    (set(), "league_embed event_embed"),  # Only while the league is public.
    ({"sender"} | ORGANISERS, "binder binder_cycle binder_export member_remove invitation_decline"),
    (
        STAFF,
        """desk desk_pair desk_swap desk_publish desk_undo desk_discard desk_clock desk_start desk_accept desk_by_hand
        desk_closing desk_close desk_reopen desk_players desk_admit desk_mark desk_entry desk_no_shows
        desk_no_shows_undo table_provisional table_forfeit table_extension table_bracket_ruling event_slips match_rule
        league_people league_member member_penalty adjustment_withdraw cycle_reset member_bring_back
        desk_swapping desk_add_table desk_add_bye table_remove""",
    ),
    (
        ORGANISERS,
        """event_new event_settings event_final event_copy event_delete league_settings league_next_season league_close
        league_reopen league_links league_audit league_roster league_past_results league_invite member_claim_link
        member_merge edition_adopt merge_undo league_archive league_unarchive
        league_webhooks webhook_home webhook_test webhook_resume webhook_delete
        league_share league_rescore event_rescore event_strike""",
    ),
    (ORGANISERS | {"administrator"}, "card_values edition_values"),
    (MEMBERS | REMOVED, "edition_download"),
    (MEMBERS, "values_type value_withdraw"),
    (PARTIES, "match_values"),
    (STAFF, "league_values values_accept value_choose values_decline"),
    (ORGANISERS, "values_copy"),
    (SIGNED_IN, "account_availability account_time_zone account_calendar account_calendar_off tournament_new"),
    (MEMBERS, "event_away"),
    ({"sender"} | STAFF, "away_declare away_withdraw"),
    (PLAYERS, "match_propose match_accept_time match_cancel_time match_note"),
    (STAFF, "extend_match extend_round league_overview division_place"),
    (ORGANISERS, "draw_divisions division_settings league_start"),
    ({"owner"}, "league_delete"),
    ({"administrator"}, "backup_download register_settle member_reset_link"),
    (set(), "first_run phone_check"),  # Each needs a code that only the server's own screen shows.
]
NEED_NO_RIGHT = ["healthz", "readyz", "api/v1/schema/", "api/v1/docs/", "api/v1/stream/"]
